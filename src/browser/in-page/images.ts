import { activity, begin, until } from "./activity.ts";
import { Event, listen, Map, Promise, Set, tick, watch } from "./natives.ts";
import { PATIENCE } from "./patience.ts";

const STAND_IN = { naturalWidth: 1200, naturalHeight: 800 };

const loading = new Set<HTMLImageElement>();
const loaded = new WeakMap<HTMLImageElement, string>();
const blobs = new Map<string, Blob>();
let blobsRead: Record<string, string> = {};
let isLean = false;

function sourceOf(image: HTMLImageElement): string {
  return (image.getAttribute("src") ?? "") + (image.getAttribute("srcset") ?? "");
}

/** Called when an image is added or pointed at something else. */
export function noteImage(image: HTMLImageElement): void {
  const source = sourceOf(image);
  if (source === "") return;
  activity.images++;
  if (!isLean) {
    if (!image.complete && image.loading !== "lazy") until(image, ["load", "error"], begin(PATIENCE.request));
  } else if (loaded.get(image) !== source) {
    if (loading.size === 0) void finishLoading();
    loading.add(image);
  }
}

async function finishLoading(): Promise<void> {
  const end = begin(PATIENCE.request);
  await tick();
  const images = [...loading];
  loading.clear();
  for (const image of images) {
    loaded.set(image, sourceOf(image));
    image.dispatchEvent(new Event("load"));
  }
  end();
}

/** A blob dies with its page, so its bytes are read as soon as an element names it. */
export function keepBlob(url: string): void {
  const blob = blobs.get(url);
  if (!blob || /^(?:text|video|audio)|script|json/.test(blob.type)) return;
  blobs.delete(url);
  const reader = new FileReader();
  listen(reader, "load", () => (blobsRead[url] = reader.result as string));
  reader.readAsDataURL(blob);
}

export function takeBlobs(): Record<string, string> {
  const taken = blobsRead;
  blobsRead = {};
  return taken;
}

function imitateLoading(): void {
  const { prototype } = HTMLImageElement;
  const hasLoaded = (image: HTMLImageElement): boolean => loaded.get(image) === sourceOf(image);
  const define = (name: string, get: (this: HTMLImageElement) => unknown): unknown =>
    Object.defineProperty(prototype, name, { ...Object.getOwnPropertyDescriptor(prototype, name), get });
  define("complete", function () {
    return hasLoaded(this) || sourceOf(this) === "";
  });
  define("currentSrc", function () {
    return this.src;
  });
  for (const [natural, side] of [
    ["naturalWidth", "width"],
    ["naturalHeight", "height"],
  ] as const) {
    const real = Object.getOwnPropertyDescriptor(prototype, side)!;
    define(natural, function () {
      return hasLoaded(this) ? STAND_IN[natural] : 0;
    });
    define(side, function () {
      return (real.get?.call(this) as number) || this[natural];
    });
  }
  prototype.decode = () => Promise.resolve();
  // The browser's own verdict on an image that it was told not to load means nothing.
  listen(
    window,
    "error",
    (event) => event.isTrusted && event.target instanceof HTMLImageElement && event.stopImmediatePropagation(),
    true,
  );
}

export function installImages(lean: boolean, recordDetached: (image: Element) => void): void {
  isLean = lean;
  watch(URL, "createObjectURL", (_, [blob], url) => blob instanceof Blob && blobs.set(url as string, blob));
  // Preloaded images, and those drawn on a canvas, never enter the document.
  const noteIfDetached = (image: HTMLImageElement): void =>
    queueMicrotask(() => {
      if (image.isConnected) return;
      recordDetached(image);
      noteImage(image);
    });
  for (const name of ["src", "srcset"]) {
    const property = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, name)!;
    watch(property, "set", (image) => noteIfDetached(image as unknown as HTMLImageElement));
    Object.defineProperty(HTMLImageElement.prototype, name, property);
  }
  HTMLImageElement.prototype.setAttribute = function (name, value) {
    Element.prototype.setAttribute.call(this, name, value);
    if (name === "src") noteIfDetached(this);
  };
  if (lean) imitateLoading();
}
