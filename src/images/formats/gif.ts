import type { Bytes } from "./bytes.ts";
import type { Format } from "./format.ts";

const FRAME = 0x2c;
const EXTENSION = 0x21;
const TRAILER = 0x3b;

const paletteBytes = (flags: number) => (flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0);

/** The offset of each frame, up to the trailer. */
function* frames(bytes: Bytes): Generator<number> {
  for (let at = 13 + paletteBytes(bytes.uint(10, 1)); ; at++) {
    const block = bytes.uint(at, 1);
    if (block === TRAILER) return;
    if (block === FRAME) {
      yield at;
      at += 11 + paletteBytes(bytes.uint(at + 9, 1));
    } else if (block === EXTENSION) {
      at += 2;
    } else {
      continue;
    }
    for (let length; (length = bytes.uint(at, 1)) > 0;) at += length + 1;
  }
}

export const gif: Format = {
  size(bytes) {
    const [first] = frames(bytes);
    // Decoders differ over a first frame that does not fill the canvas exactly.
    if (first === undefined || bytes.uint(first + 1, 4) !== 0) return undefined;
    if (bytes.uint(first + 5, 4) !== bytes.uint(6, 4)) return undefined;
    return { width: bytes.uint(6, 2, "little"), height: bytes.uint(8, 2, "little") };
  },

  // A cut animation decodes without complaint: it just has fewer frames.
  walk: (bytes) => (frames(bytes).reduce((count) => count + 1, 0) > 1 ? "animated" : "still"),
};
