import type { Size } from "../types.ts";
import type { Bytes } from "./bytes.ts";
import type { Format } from "./format.ts";

const OS2_HEADER = 12;
const UNCOMPRESSED = new Set([0, 3, 6]);

const isOs2 = (bytes: Bytes) => bytes.uint(14, 4, "little") === OS2_HEADER;

function size(bytes: Bytes): Size {
  if (isOs2(bytes)) return { width: bytes.uint(18, 2, "little"), height: bytes.uint(20, 2, "little") };
  // A negative height means that the rows run from the top.
  return { width: bytes.uint(18, 4, "little") | 0, height: Math.abs(bytes.uint(22, 4, "little") | 0) };
}

export const bmp: Format = {
  size,

  // The file size in the header is often wrong, so the length comes from the pixels.
  walk(bytes) {
    const { width, height } = size(bytes);
    const depth = bytes.uint(isOs2(bytes) ? 24 : 28, 2, "little");
    const plain = isOs2(bytes) || bytes.uint(14, 4, "little") < 40 || UNCOMPRESSED.has(bytes.uint(30, 4, "little"));
    const pixelBytes = plain ? Math.ceil((width * depth) / 32) * 4 * height : bytes.uint(34, 4, "little");
    return bytes.uint(10, 4, "little") + pixelBytes <= bytes.length ? "still" : undefined;
  },
};
