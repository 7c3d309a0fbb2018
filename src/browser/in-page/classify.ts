import { listensForPress } from "./listeners.ts";
import { styleOf } from "./natives.ts";
import type { ControlKind } from "./protocol.ts";
import { closest, parentOf } from "./records.ts";
import { childrenOf, picturesIn, rowOf } from "./surroundings.ts";
import { ACTS, BACK, CLOSES, MORE, NEXT, VIEWS, wordsOf } from "./words.ts";

export type Class = { readonly kind: ControlKind; readonly sure: boolean; readonly group: string };

const BUTTON = "button, a, summary, select, [role=button], [role=tab], input[type=button]";
const IMAGE_LINK = /\.(?:jpe?g|png|gif|webp|avif|tiff?|bmp)(?:$|[?#])/i;
const STATE_CLASS =
  /active|current|selected|open|show|visible|hidden|load|lazy|focus|hover|next|prev|first|last|odd|even|disabled/i;
/** Smaller images are icons on buttons. */
const MIN_PICTURE = 36;
const MAX_LABEL = 80;

export function isButton(element: Element): boolean {
  if (element.matches(BUTTON)) return true;
  // The root of an app and a list that listens for its items are no buttons.
  return listensForPress(element) && element.getElementsByTagName("*").length <= 12 && element !== document.body;
}

/** The URL of the other document that a click on it would open. */
function destinationOf(element: Element): string | undefined {
  const link = closest(element, (each) => each.localName === "a" && each.hasAttribute("href"), 8);
  const href = link?.getAttribute("href")?.trim();
  return href && !/^(?:javascript:|#(?![/!].))/i.test(href) ? href : undefined;
}

function submits(element: Element): boolean {
  const button = element.closest("button, input");
  if (button) return (button as HTMLButtonElement).form !== null && (button as HTMLButtonElement).type !== "button";
  return element.localName === "select" && element.closest("form") !== null;
}

function shapeOf(element: Element | undefined): string {
  const classes = [...(element?.classList ?? [])].filter((name) => !STATE_CLASS.test(name));
  return `${element?.localName}.${classes.join(".")}`.replace(/\d+/g, "");
}

function groupOf(kind: string, element: Element): string {
  const parent = parentOf(element);
  return `${kind} ${shapeOf(parent && parentOf(parent))}>${shapeOf(parent)}>${shapeOf(element)}`;
}

function showsPicture(element: Element): boolean {
  if (element.localName === "img" || element.localName === "canvas") return true;
  return element.getAttribute("style")?.includes("url(") === true;
}

function classifyPicture(element: Element): Class | undefined {
  const destination = destinationOf(element);
  if (destination !== undefined && !IMAGE_LINK.test(destination)) return undefined;
  const isHeard =
    closest(element, listensForPress) !== undefined || listensForPress(document) || listensForPress(window);
  // A sibling that listens may lie over it.
  if (!isHeard && !childrenOf(parentOf(element)).hasListener) return undefined;
  const button = closest(element, isButton, 4);
  const { width, height } = element.getBoundingClientRect();
  const names = [element, button].map((each) => (each ? wordsOf(each).names : "")).join(" ");
  const isSmall = Math.max(width, height) < 100;
  // A photograph's own description may hold any word, but an icon's says what it does.
  if (
    ACTS.test(names) ||
    (isSmall && element.getAttribute("alt")?.split(" ").length === 1 && ACTS.test(element.getAttribute("alt")!))
  )
    return undefined;
  if (button && ACTS.test(button.getAttribute("aria-label") ?? "") && !VIEWS.test(button.getAttribute("aria-label")!))
    return undefined;
  if (width > 0 && Math.max(width, height) < MIN_PICTURE && element.hasAttribute("width")) return undefined;
  const kind = destination === undefined ? "picture" : "preview";
  return { kind, sure: true, group: groupOf(kind, element) };
}

function classifyButton(element: Element): Class | undefined {
  const { label, names } = wordsOf(element);
  const words = `${label} ${names}`;
  const as = (kind: ControlKind, sure = true): Class => ({ kind, sure, group: groupOf(kind, element) });
  if (element.localName === "select") return ACTS.test(names) ? undefined : as("tab", false);
  if (element.matches("[role=tab]") && destinationOf(element) === undefined) return as("tab");
  if (label.length > MAX_LABEL || ACTS.test(words) || destinationOf(element) !== undefined) return undefined;
  if (element.matches("[data-toggle=tab], [data-bs-toggle=tab], summary")) return as("tab");
  const holdsPicture = [...element.querySelectorAll("img")].some((image) => classifyPicture(image));
  if (CLOSES.test(label) || CLOSES.test(names) || BACK.test(label)) return undefined;
  if (NEXT.test(label) || NEXT.test(names)) return holdsPicture && element.clientWidth > 100 ? undefined : as("next");
  if (BACK.test(names) || holdsPicture) return undefined;
  if (MORE.test(label) || MORE.test(names)) return as("more");
  if (
    element.matches("[aria-haspopup=true], [aria-haspopup=menu], [aria-pressed], [role=switch]") &&
    siblingsLike(element) < 2
  )
    return undefined;
  if (element.getAttribute("aria-expanded") === "false" || /^\d{1,4}$/.test(label))
    return as("tab", siblingsLike(element) > 1);
  if (VIEWS.test(label)) return as(standsByPicture(element) ? "picture" : "tab");
  if (VIEWS.test(names) && standsByPicture(element) && /zoom|enlarge|lightbox|view|open/i.test(names))
    return as("picture");
  // From here on only its place speaks for it. What stands on one picture's tile acts on that picture.
  if (standsByPicture(element) || element.closest("form") || isOnToolbar(element)) return undefined;
  if (siblingsLike(element) > 1) return as("tab", false);
  return label !== "" && followsPictures(element) ? as("more", false) : undefined;
}

/** Beside controls that act, one whose label we cannot read probably acts too. */
function isOnToolbar(element: Element): boolean {
  const row = rowOf(element).slice(0, 20);
  return (
    4 * row.filter((each) => each.textContent.length < MAX_LABEL && ACTS.test(wordsOf(each).label)).length >= row.length
  );
}

function siblingsLike(element: Element): number {
  return rowOf(element).length;
}

/** On one of several tiles, each with a picture of its own. */
function standsByPicture(element: Element): boolean {
  const tile = closest(parentOf(element), (each) => picturesIn(each) > 0, 2);
  if (!tile || picturesIn(tile) > 1) return false;
  return [tile.previousElementSibling, tile.nextElementSibling].some(
    (other) => other?.localName === tile.localName && picturesIn(other) === 1,
  );
}

function followsPictures(element: Element): boolean {
  const isAfter = (each: Element): boolean =>
    each.previousElementSibling !== null && picturesIn(each.previousElementSibling) > 0;
  return closest(element, (each) => isAfter(each) || each.previousElementSibling?.localName === "img", 2) !== undefined;
}

/** Plain elements whose clicks a listener further up handles show it by their cursor. */
function looksPressable(element: Element): boolean {
  if (element.childElementCount > 3 || styleOf(element).cursor !== "pointer") return false;
  const parent = parentOf(element);
  return parent !== undefined && styleOf(parent).cursor !== "pointer";
}

export function classify(element: Element): Class | undefined {
  if (element.localName === "html" || element.localName === "body" || submits(element)) return undefined;
  if (showsPicture(element)) return classifyPicture(element);
  if (element.localName === "input" && !element.matches(BUTTON)) return undefined;
  if (!isButton(element) && !looksPressable(element)) return undefined;
  if (styleOf(element).backgroundImage.includes("url(") && element.clientHeight >= 2 * MIN_PICTURE)
    return classifyPicture(element);
  return classifyButton(element);
}
