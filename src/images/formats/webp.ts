import { isSideways } from "./exif.ts";
import { turned, type Format } from "./format.ts";

const ANIMATED = 0x02;
const HAS_EXIF = 0x08;

export const webp: Format = {
  size(bytes) {
    const kind = bytes.text(12, 4);
    if (kind === "VP8 " && bytes.uint(23, 3) === 0x9d012a) {
      return { width: bytes.uint(26, 2, "little") & 0x3fff, height: bytes.uint(28, 2, "little") & 0x3fff };
    }
    if (kind === "VP8L" && bytes.uint(20, 1) === 0x2f) {
      const bits = bytes.uint(21, 4, "little");
      return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
    }
    if (kind !== "VP8X") return undefined;
    const stored = { width: bytes.uint(24, 3, "little") + 1, height: bytes.uint(27, 3, "little") + 1 };
    if (!(bytes.uint(20, 1) & HAS_EXIF)) return stored;
    // EXIF comes after the pixels, so a prefix runs out here.
    for (let at = 12; ;) {
      const length = bytes.uint(at + 4, 4, "little");
      if (bytes.text(at, 4) === "EXIF") {
        const sideways = isSideways(bytes, at + 8, length);
        return sideways === undefined ? undefined : turned(stored, sideways);
      }
      at += 8 + length + (length % 2);
    }
  },

  walk(bytes) {
    // Some writers count a padding byte that they leave out.
    if (bytes.uint(4, 4, "little") + 8 > bytes.length + (bytes.length % 2)) return undefined;
    return bytes.text(12, 4) === "VP8X" && bytes.uint(20, 1) & ANIMATED ? "animated" : "still";
  },
};
