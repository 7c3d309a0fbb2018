import { activity } from "./activity.ts";
import { noteScroll } from "./frames.ts";
import { listening } from "./listeners.ts";
import { styleOf, WheelEvent } from "./natives.ts";
import { blink } from "./observers.ts";
import { roots } from "./records.ts";

const STRIDE = 0.9;
const EXTRA_HEIGHT = 600;

const overflows = new WeakMap<Element, boolean>();
/** The extent of each box when it was last scrolled to its end. Pages that scroll back are not followed. */
let finished = new WeakMap<Element, string>();
let nudgedAt = -1;
let innerBoxes: Element[] = [];

function extentOf(box: Element): string {
  return `${box.scrollWidth} ${box.scrollHeight}`;
}

function roomIn(box: Element): { left: number; top: number } {
  const isWindow = box === document.scrollingElement;
  const [width, height] = isWindow ? [innerWidth, innerHeight] : [box.clientWidth, box.clientHeight];
  const top = box.scrollHeight - height - box.scrollTop > 2 ? height * STRIDE : 0;
  const left = top === 0 && box.scrollWidth - width - Math.abs(box.scrollLeft) > 2 ? width * STRIDE : 0;
  return { left, top };
}

/** Looks through the whole document for boxes that scroll. */
export function findBoxes(): void {
  innerBoxes = [];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (!element.firstElementChild || element === document.scrollingElement) continue;
      if (!overflows.has(element)) overflows.set(element, /auto|scroll/.test(styleOf(element).overflow));
      if (overflows.get(element)) innerBoxes.push(element);
    }
  }
}

function unfinishedBoxes(): Element[] {
  const boxes = document.scrollingElement ? [document.scrollingElement, ...innerBoxes] : innerBoxes;
  return boxes.filter((box) => {
    const { left, top } = roomIn(box);
    return left + top > 0 && finished.get(box) !== extentOf(box);
  });
}

export function scrollBack(): void {
  [finished, nudgedAt] = [new WeakMap(), -1];
  if (scrollY > 0) scrollTo({ top: 0, behavior: "instant" });
}

export function hasRoomToScroll(): boolean {
  return unfinishedBoxes().length > 0;
}

export function canScroll(): boolean {
  return nudgedAt !== activity.news || hasRoomToScroll();
}

/** Moves the window and every box one step on, or to its end. At the end of all, stirs whatever waits there. */
export function scrollOn(toEnd: boolean): void {
  const boxes = unfinishedBoxes();
  for (const box of boxes) {
    const before = box.scrollTop + box.scrollLeft;
    const stride = roomIn(box);
    const left = toEnd && stride.left > 0 ? box.scrollWidth : stride.left;
    const top = toEnd && stride.top > 0 ? box.scrollHeight : stride.top;
    box.scrollBy({ left: styleOf(box).direction === "rtl" ? -left : left, top, behavior: "instant" });
    noteScroll(box);
    const room = roomIn(box);
    if (room.left + room.top === 0 || box.scrollTop + box.scrollLeft === before) finished.set(box, extentOf(box));
  }
  if (boxes.length > 0) return;

  nudgedAt = activity.news;
  if (listening.scroll || window.onscroll || document.onscroll) {
    // A page that is shorter than the window could never be scrolled.
    document.documentElement.style.minHeight = `${innerHeight + EXTRA_HEIGHT}px`;
    scrollBy({ top: -1, behavior: "instant" });
    scrollBy({ top: EXTRA_HEIGHT, behavior: "instant" });
  }
  document.body?.dispatchEvent(new WheelEvent("wheel", { bubbles: true, deltaY: 100 }));
  noteScroll(document);
  blink();
}
