import { type Class, classify } from "./classify.ts";
import { Map, Set } from "./natives.ts";
import type { Control } from "./protocol.ts";
import { closest, isInRegion, roots } from "./records.ts";
import { forgetSurroundings } from "./surroundings.ts";

export const tried = new Set<string>();
export const userSelectors: string[] = [];

const classes = new WeakMap<Element, Class | undefined>();
const offered = new Map<string, { element: Element; members: Element[]; option?: number }>();

export function isDisplayed(element: Element): boolean {
  return element.isConnected && element.checkVisibility({ visibilityProperty: true });
}

function classOf(element: Element): Class | undefined {
  const selector = userSelectors.find((each) => element.matches(each));
  if (selector) return { kind: "more", sure: true, group: `more ${selector}` };
  // Listeners and labels often come after the element, so only a finding is kept.
  const found = classes.get(element) ?? classify(element);
  if (found) classes.set(element, found);
  return found;
}

/** Stays the same when the page is loaded again, and changes when a list recycles the element. */
function identityOf(element: Element): string {
  const picture =
    element.getAttribute("data-src") ??
    element.getAttribute("src") ??
    /url\([^)]*\)/.exec(element.getAttribute("style") ?? "")?.[0];
  return picture && !picture.startsWith("data:") ? picture.slice(-160) : element.textContent.trim().slice(0, 40);
}

/** The first, the last and the middle come first: a viewer loads the neighbours of what it shows. */
function inTurn(length: number, kind: Class["kind"], galleryEnds: readonly number[]): number[] {
  const all = [...new Uint8Array(length).keys()];
  // What a viewer holds beyond the previews lies past the last of them.
  if (kind === "preview") return [...galleryEnds, ...all.toReversed()];
  return kind === "picture" ? [0, length - 1, length >> 1, ...galleryEnds, ...all] : all;
}

/** The index of the last member of each gallery: of each run whose members stand closer than it does to the next. */
function galleryEnds(members: readonly Element[]): number[] {
  const gaps = members.slice(1).map((member, index) => {
    let steps = 0;
    for (let each: Element | null = member; each && !each.contains(members[index]!); each = each.parentElement) steps++;
    return steps;
  });
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return [...gaps.flatMap((gap, index) => (gap > least ? index : [])), members.length - 1];
}

function slidesBy(arrow: Element | undefined): number {
  return closest(arrow, (each) => each.querySelector("img") !== null, 3)?.querySelectorAll("img").length ?? 0;
}

export function listControls(overlay: Element | undefined): Control[] {
  const groups = new Map<string, { found: Class; inOverlay: boolean; members: Element[] }>();
  for (const root of roots) {
    for (const element of root.querySelectorAll("*:not(head *, svg *, script, style, source, option)")) {
      const found = classOf(element);
      if (!found) continue;
      const inOverlay = overlay !== undefined && closest(element, (each) => each === overlay) !== undefined;
      if (!inOverlay && !isInRegion(element)) continue;
      const name = `${found.group}${inOverlay ? " in overlay" : ""}`;
      if (!groups.has(name)) groups.set(name, { found, inOverlay, members: [] });
      groups.get(name)!.members.push(element);
    }
  }
  forgetSurroundings();
  offered.clear();
  return [...groups].flatMap(([group, { found, inOverlay, members }]) => {
    const ends = galleryEnds(members);
    const key = offer(group, found.kind, members, inTurn(members.length, found.kind, ends));
    const counts = {
      size: members.length,
      galleries: ends.length,
      slides: found.kind === "next" ? slidesBy(offered.get(key ?? "")?.element) : 0,
    };
    return key === undefined ? [] : { ...found, group, inOverlay, key, ...counts };
  });
}

function offer(group: string, kind: Class["kind"], members: Element[], order: readonly number[]): string | undefined {
  const repeats = kind === "next" || kind === "more";
  for (const index of order) {
    const element = members[index]!;
    const identity = repeats ? "" : identityOf(element);
    const options =
      element instanceof HTMLSelectElement ? [...element.options].map((option) => option.index) : [undefined];
    for (const option of options) {
      const key = `${group} ${identity.includes("/") ? "" : index} ${identity} ${option ?? ""}`;
      if (tried.has(key) || element.matches(":disabled, [aria-disabled=true]")) continue;
      // The arrows of a carousel may show only under the mouse.
      if (!(kind === "next" ? element.parentElement?.checkVisibility() : isDisplayed(element))) continue;
      offered.set(key, { element, members, option });
      return key;
    }
  }
  return undefined;
}

export function controlOf(key: string): { element: Element; members: Element[]; option?: number } | undefined {
  return offered.get(key);
}
