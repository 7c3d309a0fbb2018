import type { Bytes } from "./bytes.ts";
import { isSideways } from "./exif.ts";
import { turned, type Format } from "./format.ts";

/** Never ends by itself: the caller stops at IEND. */
export function* chunks(bytes: Bytes): Generator<{ name: string; start: number; length: number }> {
  for (let at = 8; ;) {
    const length = bytes.uint(at, 4);
    yield { name: bytes.text(at + 4, 4), start: at + 8, length };
    at += 12 + length;
  }
}

export const png: Format = {
  size(bytes) {
    if (bytes.text(12, 4) !== "IHDR") return undefined;
    const next = chunks(bytes).find(({ name }) => name === "eXIf" || name === "IDAT")!;
    const sideways = next.name === "eXIf" && isSideways(bytes, next.start, next.length);
    if (sideways === undefined) return undefined;
    return turned({ width: bytes.uint(16, 4), height: bytes.uint(20, 4) }, sideways);
  },

  // The decoder reads only the first frame of an APNG.
  walk(bytes) {
    let animated = false;
    for (const { name, start } of chunks(bytes)) {
      if (name === "acTL") animated = bytes.uint(start, 4) > 1;
      if (name === "IEND") break;
    }
    return animated ? "animated" : "still";
  },
};
