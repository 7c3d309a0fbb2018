import type { Size } from "../types.ts";
import type { Bytes } from "./bytes.ts";
import { isSideways } from "./exif.ts";
import { turned, type Format } from "./format.ts";

const START_OF_FRAME = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc9, 0xca, 0xcb]);
const START_OF_SCAN = 0xda;
const APP1 = 0xe1;

type Segment = { readonly marker: number; readonly start: number; readonly end: number };

/** The segments before the pixels, passing over stray bytes. The last is the header of the first scan. */
export function* segments(bytes: Bytes): Generator<Segment> {
  for (let start = 2; ;) {
    const marker = bytes.uint(start + 1, 1);
    if (bytes.uint(start, 1) !== 0xff || marker === 0xff || marker === 0) {
      start++;
      continue;
    }
    const end = start + 2 + bytes.uint(start + 2, 2);
    yield { marker, start, end };
    if (marker === START_OF_SCAN) return;
    start = end;
  }
}

export const jpeg: Format = {
  size(bytes) {
    let stored: Size | undefined;
    let sideways: boolean | undefined;
    // EXIF may come after the frame header, so the size is sure only where the pixels begin.
    for (const { marker, start, end } of segments(bytes)) {
      if (START_OF_FRAME.has(marker)) {
        stored = { width: bytes.uint(start + 7, 2), height: bytes.uint(start + 5, 2) };
      } else if (marker === APP1 && bytes.text(start + 4, 4) === "Exif") {
        if (sideways !== undefined) return undefined;
        sideways = isSideways(bytes, start + 4, end - start - 4);
        if (sideways === undefined) return undefined;
      }
    }
    return stored && turned(stored, sideways ?? false);
  },
};
