import type { Bytes } from "./bytes.ts";

const ORIENTATION = 0x0112;

/** Whether the EXIF block at `offset` swaps width and height. Undefined for one that decoders could disagree on. */
export function isSideways(bytes: Bytes, offset: number, length: number): boolean | undefined {
  const end = offset + length;
  const start = bytes.text(offset, 4) === "Exif" ? offset + 6 : offset;
  const mark = bytes.text(start, 4);
  if (mark !== "II*\0" && mark !== "MM\0*") return undefined;
  const order = mark === "II*\0" ? "little" : "big";
  const directory = start + bytes.uint(start + 4, 4, order);
  if (directory + 2 > end) return undefined;
  const last = directory + 2 + 12 * bytes.uint(directory, 2, order);
  if (last > end) return undefined;
  for (let entry = directory + 2; entry < last; entry += 12) {
    if (bytes.uint(entry, 2, order) !== ORIENTATION) continue;
    if (bytes.uint(entry + 2, 2, order) !== 3 || bytes.uint(entry + 4, 4, order) !== 1) return undefined;
    const orientation = bytes.uint(entry + 8, 2, order);
    return orientation > 8 ? undefined : orientation >= 5;
  }
  return false;
}
