import { isButton } from "./classify.ts";
import { isDisplayed } from "./controls.ts";
import { press } from "./input.ts";
import { styleOf } from "./natives.ts";
import { closest, parentOf, roots } from "./records.ts";
import { ACTS, BACK, CLOSES, CONSENT, REFUSES, wordsOf } from "./words.ts";

const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
const dismissed = new WeakSet<Element>();

function floats(element: Element): boolean {
  return element.matches(DIALOG) || styleOf(element).position === "fixed";
}

/** The layer that covers the middle of the window, unless it is the page that holds `opener`. */
export function overlayOver(opener: Element): Element | undefined {
  let hit = document.elementFromPoint(innerWidth / 2, innerHeight / 2) ?? undefined;
  for (const root of roots.slice(1))
    if (hit === (root as ShadowRoot).host) hit = root.elementFromPoint(innerWidth / 2, innerHeight / 2) ?? hit;
  let layer: Element | undefined;
  for (let each = hit; each && !each.contains(opener); each = parentOf(each)) if (floats(each)) layer = each;
  const dialog = roots
    .flatMap((root) => [...root.querySelectorAll(DIALOG)])
    .findLast((each) => isDisplayed(each) && !each.contains(opener) && each.querySelector("img"));
  if (dialog && !layer?.contains(dialog)) return dialog;
  if (!layer || layer.querySelector("img, canvas, [style*='url(']")) return layer;
  // A bare backdrop: the viewer itself stands beside it.
  return (
    [layer.nextElementSibling, layer.previousElementSibling].find(
      (each) => each && isDisplayed(each) && !each.contains(opener) && each.querySelector("img"),
    ) ?? layer
  );
}

function buttonsIn(container: ParentNode): Element[] {
  return [...container.querySelectorAll("*")].filter(
    (each) => isButton(each) && isDisplayed(each) && each.textContent.length < 80,
  );
}

function says(pattern: RegExp): (button: Element) => boolean {
  return (button) => {
    const { label, names } = wordsOf(button);
    return (pattern.test(label) || pattern.test(names)) && !ACTS.test(label) && !/^(?:ok|okay|got it)\b/i.test(label);
  };
}

export function closeOverlay(overlay: Element): void {
  const button = buttonsIn(overlay).find(says(CLOSES));
  if (button) press(button);
  else if (overlay instanceof HTMLDialogElement) overlay.close();
  else press(overlay);
}

/** Leaves a view by the page's own button. False when it has none. */
export function pressBack(): boolean {
  const buttons = roots.flatMap(buttonsIn).filter((each) => !each.matches("a[href]:not([href^='#'])"));
  const button =
    buttons.find(says(/\bback\b|zurück|retour|volver|назад|戻る|返回/i)) ??
    buttons.find(says(CLOSES)) ??
    buttons.find(says(BACK));
  if (button) press(button);
  return button !== undefined;
}

/** Refuses or closes a consent dialog, or else hides it unanswered. */
export function dismissConsent(): "refused" | "hidden" | undefined {
  const buttons = roots.flatMap((root) => [...root.querySelectorAll("button, a, [role=button], input[type=button]")]);
  const answers = buttons.filter(
    (each) =>
      each.textContent.length < 80 &&
      (REFUSES.test(each.textContent) || ACTS.test(each.textContent) || /^\W*(?:ok|got it)/i.test(each.textContent)),
  );
  for (const answer of answers) {
    const dialog = closest(
      answer,
      (each) =>
        floats(each) ||
        (/consent|cookie/i.test(`${each.id} ${each.getAttribute("class")}`) && each.textContent.length > 80),
      8,
    );
    if (
      !dialog ||
      dialog === document.body ||
      dialog === document.documentElement ||
      dismissed.has(dialog) ||
      !isDisplayed(answer)
    )
      continue;
    if (
      !CONSENT.test(`${dialog.id} ${dialog.getAttribute("class")} ${dialog.textContent.slice(0, 3000)}`) ||
      dialog.querySelectorAll("img").length > 3
    )
      continue;
    dismissed.add(dialog);
    const own = buttonsIn(dialog);
    const way = own.find((each) => REFUSES.test(wordsOf(each).label)) ?? own.find(says(CLOSES));
    if (way) {
      press(way);
      return "refused";
    }
    if (dialog instanceof HTMLDialogElement) dialog.close();
    (dialog as HTMLElement).style.setProperty("display", "none", "important");
    return "hidden";
  }
  return undefined;
}
