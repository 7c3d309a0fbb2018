import type { Size } from "../types.ts";
import { isSideways } from "./exif.ts";
import { turned, type Format } from "./format.ts";

const START_OF_FRAME = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc9, 0xca, 0xcb]);
const START_OF_SCAN = 0xda;
const APP1 = 0xe1;

export const jpeg: Format = {
  size(bytes) {
    let stored: Size | undefined;
    let sideways: boolean | undefined;
    // EXIF may come after the frame header, so the size is sure only where the pixels begin.
    for (let at = 2; ;) {
      const marker = bytes.uint(at + 1, 1);
      if (bytes.uint(at, 1) !== 0xff || marker === 0xff || marker === 0) {
        at++;
        continue;
      }
      if (marker === START_OF_SCAN) return stored && turned(stored, sideways ?? false);
      const length = bytes.uint(at + 2, 2);
      if (START_OF_FRAME.has(marker)) {
        stored = { width: bytes.uint(at + 7, 2), height: bytes.uint(at + 5, 2) };
      } else if (marker === APP1 && bytes.text(at + 4, 4) === "Exif") {
        if (sideways !== undefined) return undefined;
        sideways = isSideways(bytes, at + 4, length - 2);
        if (sideways === undefined) return undefined;
      }
      at += 2 + length;
    }
  },
};
