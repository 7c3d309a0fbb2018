import { isButton } from "./classify.ts";
import { Event, KeyboardEvent, MouseEvent, PointerEvent } from "./natives.ts";
import { closest, parentOf } from "./records.ts";

const PRESS = [
  "pointerover",
  "pointerenter",
  "mouseover",
  "mouseenter",
  "pointermove",
  "mousemove",
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
];
const KEY_CODES = { ArrowRight: 39, Escape: 27 };

export function centreOf(element: Element): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** What a mouse on the element would hit, if that is the element or a layer that covers it on its own tile. */
export function hitOn(element: Element): Element | undefined {
  const { x, y } = centreOf(element);
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint?.(x, y);
  if (!hit) return undefined;
  if (element.contains(hit)) return hit;
  const tile = closest(parentOf(element), (each) => each.contains(hit), 1);
  if (!tile || hit.contains(element) || hit.localName === "img") return undefined;
  const layer = closest(hit, (each) => isButton(each) || parentOf(each) === tile) ?? hit;
  const [own, other] = [element.getBoundingClientRect(), layer.getBoundingClientRect()];
  const ratio = (other.width * other.height) / (own.width * own.height);
  return ratio > 0.6 && ratio < 2 ? hit : undefined;
}

export function press(element: Element): void {
  const target = element.localName === "img" ? (hitOn(element) ?? element) : element;
  const { x, y } = centreOf(element);
  for (const type of PRESS) {
    const init = {
      bubbles: !type.endsWith("enter"),
      cancelable: true,
      composed: true,
      view: window,
      clientX: x,
      clientY: y,
      detail: 1,
      buttons: Number(type.endsWith("down")),
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
    };
    const make = (): Event => (type.startsWith("pointer") ? new PointerEvent(type, init) : new MouseEvent(type, init));
    target.dispatchEvent(make());
    // A mouse enters the tile on its way to the picture.
    if (type.endsWith("enter")) closest(parentOf(target), (each) => !each.dispatchEvent(make()), 2);
  }
}

export function choose(select: HTMLSelectElement, option: number): void {
  select.selectedIndex = option;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
}

export function pressKey(key: keyof typeof KEY_CODES, overlay: Element | undefined): void {
  const { activeElement, body } = document;
  const target = overlay && !overlay.contains(activeElement) ? overlay : (activeElement ?? body);
  const init = {
    key,
    code: key,
    keyCode: KEY_CODES[key],
    which: KEY_CODES[key],
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  for (const type of ["keydown", "keyup"]) target.dispatchEvent(new KeyboardEvent(type, init));
  // The browser does this only for a real key.
  if (key === "Escape" && overlay instanceof HTMLDialogElement && overlay.open) overlay.requestClose();
}
