import type { ElementRecord } from "../../extract/types.ts";
import { activity, begin, until } from "./activity.ts";
import { keepBlob, noteImage } from "./images.ts";
import { Set, watch } from "./natives.ts";

/** The document and every shadow root, open or closed. */
export const roots: (Document | ShadowRoot)[] = [document];

const WHOLE_TEXT = new Set(["script", "style", "noscript"]);
const LABELLED = new Set(["a", "title", "figcaption", "time"]);
const ALWAYS_READ = new Set(["base", "link", "style", "title"]);
const NAMES_FILE = /[/.]/;
/** A recycled tile has few elements. A larger one whose attribute changed is a container. */
const MAX_TILE = 40;

let indexes = new WeakMap<Node, number>();
const shadows = new WeakMap<Element, ShadowRoot>();
const seen = new Set<string>();
const seenOnAnyRoute = new Set<string>();
const adopted = new WeakSet<ShadowRoot>();
let sheetsRead = new WeakMap<CSSStyleSheet, number>();
let fresh: ElementRecord[] = [];
let count = 0;

export const region: { within: string | undefined; suspended: boolean } = { within: undefined, suspended: false };

export function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

export function closest(
  element: Element | undefined,
  test: (each: Element) => boolean,
  reach = Infinity,
): Element | undefined {
  for (let [each, steps] = [element, 0]; each && steps <= reach; each = parentOf(each), steps++)
    if (test(each)) return each;
  return undefined;
}

export function isInRegion(element: Element): boolean {
  const { within, suspended } = region;
  return within === undefined || suspended || closest(element, (each) => each.matches(within)) !== undefined;
}

export function indexOf(element: Element): number | undefined {
  return indexes.get(element);
}

function isNew(text: string, known = seen): boolean {
  return known.size < known.add(text).size;
}

function record(element: Element, parent: number): number {
  const tag = element.localName;
  const attrs: Record<string, string> = {};
  if (isInRegion(element) || ALWAYS_READ.has(tag)) {
    for (const name of element.getAttributeNames()) {
      const value = element.getAttribute(name) ?? "";
      if (name === "d" || (name === "style" && tag !== "img" && !value.includes("url("))) continue;
      attrs[name] = value;
      if (value.includes("blob:")) keepBlob(/blob:[^"')\s]+/.exec(value)?.[0] ?? "");
      if (name === "class" || !value.includes("/") || !isNew(value)) continue;
      activity.news++;
      if (name !== "href" && isNew(value, seenOnAnyRoute)) activity.firsts++;
    }
  }
  const text = WHOLE_TEXT.has(tag)
    ? element.textContent
    : LABELLED.has(tag)
      ? element.textContent.replace(/\s+/g, " ").slice(0, 400)
      : undefined;
  fresh.push({ tag, attrs, parent, text });
  indexes.set(element, count);
  return count++;
}

function recordTree(element: Element, parent: number): void {
  const index = record(element, parent);
  if (element instanceof HTMLImageElement) noteImage(element);
  // An icon's paths are many and say nothing.
  if (element.localName === "svg" && !element.querySelector("image, a")) return;
  const shadow = shadows.get(element) ?? element.shadowRoot;
  if (shadow) adopt(shadow);
  const content = element instanceof HTMLTemplateElement ? undefined : element;
  for (const holder of [shadow, content]) {
    for (let child = holder?.firstElementChild; child; child = child.nextElementSibling) recordTree(child, index);
  }
}

export function recordDetached(image: Element): void {
  if (isNew(`detached ${image.getAttribute("src")} ${image.getAttribute("srcset")}`)) record(image, -1);
}

function onMutations(mutations: readonly MutationRecord[]): void {
  activity.mutations++;
  activity.changes++;
  if (!indexes.has(document.documentElement)) return;
  const trees = new Set<Element>();
  const singles = new Set<Element>();
  for (const { type, target, addedNodes, attributeName, oldValue } of mutations) {
    for (const node of addedNodes) {
      if (node instanceof HTMLScriptElement && node.src) until(node, ["load", "error"], begin(300));
      if (node instanceof Element) trees.add(node);
      else if (target instanceof HTMLStyleElement) singles.add(target);
    }
    if (type !== "attributes" || !(target instanceof Element)) continue;
    const value = target.getAttribute(attributeName!) ?? "";
    if (value === oldValue) continue;
    if (attributeName === "class") {
      if (isNew(`class ${value}`)) singles.add(target);
    } else if (attributeName === "style" ? urlsIn(value) !== urlsIn(oldValue ?? "") : NAMES_FILE.test(value)) {
      if (attributeName === "style") activity.images++;
      (target.getElementsByTagName("*").length <= MAX_TILE ? trees : singles).add(target);
      // The sources of a picture are read together with its image.
      if (target.parentElement?.localName === "picture") trees.add(target.parentElement);
    }
  }
  const parentIndex = (element: Element): number => indexes.get(parentOf(element) ?? document) ?? -1;
  const isCovered = (element: Element | undefined): boolean =>
    closest(element, (each) => trees.has(each)) !== undefined;
  for (const element of singles) if (!isCovered(element)) record(element, parentIndex(element));
  for (const element of trees) if (!isCovered(parentOf(element))) recordTree(element, parentIndex(element));
}

function urlsIn(style: string): string {
  return style.includes("url(") ? String(style.match(/url\([^)]*\)/g)) : "";
}

const observer = new MutationObserver(onMutations);

function observe(root: Node): void {
  observer.observe(root, {
    subtree: true,
    childList: true,
    attributes: true,
    attributeOldValue: true,
    characterData: true,
  });
}

function adopt(root: ShadowRoot): void {
  if (adopted.has(root)) return;
  adopted.add(root);
  roots.push(root);
  observe(root);
}

/** Records the document as it stands, and from then on each change as it happens, as lists recycle their nodes. */
export function startRecording(): void {
  if (indexes.has(document.documentElement)) return;
  observer.takeRecords();
  recordTree(document.documentElement, -1);
}

/** Takes in the changes that the observer has had no turn to deliver. */
export function catchUp(): void {
  onMutations(observer.takeRecords());
  startRecording();
}

export function stopRecording(): void {
  [indexes, sheetsRead, fresh, count] = [new WeakMap(), new WeakMap(), [], 0];
  seen.clear();
}

/** Rules that scripts put into sheets have no text in the document. */
function recordBuiltSheets(): void {
  for (const root of roots) {
    const emptied = [...root.styleSheets].filter(
      ({ ownerNode }) => ownerNode instanceof HTMLStyleElement && !ownerNode.firstChild,
    );
    for (const sheet of [...emptied, ...root.adoptedStyleSheets]) {
      if (sheetsRead.get(sheet) === sheet.cssRules.length) continue;
      sheetsRead.set(sheet, sheet.cssRules.length);
      const text = [...sheet.cssRules]
        .map((rule) => rule.cssText)
        .filter((rule) => rule.includes("url(") && isNew(rule))
        .join("\n");
      if (text === "") continue;
      fresh.push({ tag: "style", attrs: {}, parent: -1, text });
      count++;
    }
  }
}

export function takeRecords(): ElementRecord[] {
  if (indexes.has(document.documentElement)) recordBuiltSheets();
  const taken = fresh;
  fresh = [];
  return taken;
}

export function installRecords(): void {
  observe(document);
  watch(Element.prototype, "attachShadow", (host, _, root) => {
    shadows.set(host, root as ShadowRoot);
    adopt(root as ShadowRoot);
  });
}
