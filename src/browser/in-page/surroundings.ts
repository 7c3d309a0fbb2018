import { listensForPress } from "./listeners.ts";
import { Map } from "./natives.ts";

type Row = { readonly byTag: Map<string, Element[]>; readonly hasListener: boolean };

// Each of thousands of siblings asks about the others and their parent, so each is read once for each survey.
const rows = new Map<Element | null | undefined, Row>();
const pictureCounts = new Map<Element, number>();

export function childrenOf(parent: Element | null | undefined): Row {
  const known = rows.get(parent);
  if (known) return known;
  const byTag = new Map<string, Element[]>();
  let hasListener = false;
  for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) {
    if (!byTag.has(child.localName)) byTag.set(child.localName, []);
    byTag.get(child.localName)!.push(child);
    hasListener ||= listensForPress(child);
  }
  rows.set(parent, { byTag, hasListener });
  return { byTag, hasListener };
}

/** The element, or the wrapper that holds only it, with its siblings of the same tag. */
export function rowOf(element: Element): Element[] {
  const isOnlyChild = !element.previousElementSibling && !element.nextElementSibling;
  const item = (isOnlyChild && element.parentElement) || element;
  return childrenOf(item.parentElement).byTag.get(item.localName) ?? [];
}

export function picturesIn(element: Element): number {
  if (!pictureCounts.has(element)) pictureCounts.set(element, element.querySelectorAll("img, [style*='url(']").length);
  return pictureCounts.get(element)!;
}

export function forgetSurroundings(): void {
  rows.clear();
  pictureCounts.clear();
}
