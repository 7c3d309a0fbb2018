import type { Bytes } from "./bytes.ts";
import type { Format } from "./format.ts";

function entries(bytes: Bytes) {
  return Array.from({ length: bytes.uint(4, 2, "little") }, (_, index) => {
    const at = 6 + 16 * index;
    const end = bytes.uint(at + 8, 4, "little") + bytes.uint(at + 12, 4, "little");
    return { width: bytes.uint(at, 1) || 256, height: bytes.uint(at + 1, 1) || 256, end };
  });
}

export const ico: Format = {
  size(bytes) {
    const [largest] = entries(bytes).toSorted((a, b) => b.width * b.height - a.width * a.height);
    return largest && { width: largest.width, height: largest.height };
  },

  walk: (bytes) => (entries(bytes).every(({ end }) => end <= bytes.length) ? "still" : undefined),
};
