import type { Bytes } from "./bytes.ts";

/** A box of an ISO base media file. `start` is where its content begins. */
export type Box = { readonly name: string; readonly start: number; readonly end: number };

export function* boxes(bytes: Bytes, from = 0, to = bytes.length): Generator<Box> {
  for (let at = from; at + 8 <= to;) {
    const size = bytes.uint(at, 4);
    const start = at + (size === 1 ? 16 : 8);
    const end = size === 0 ? to : at + (size === 1 ? bytes.uint(at + 10, 6) : size);
    if (end < start) return;
    yield { name: bytes.text(at + 4, 4), start, end };
    at = end;
  }
}

export function findBox(bytes: Bytes, wanted: string, from?: number, to?: number): Box | undefined {
  return boxes(bytes, from, to).find(({ name }) => name === wanted);
}

/** Whether the file has one of the boxes that hold pixels, and all of each. Other bytes may trail them. */
export function holdsWhole(bytes: Bytes, names: readonly string[]): boolean {
  const ends = boxes(bytes)
    .filter(({ name }) => names.includes(name))
    .map(({ end }) => end);
  const last = ends.reduce((_, end) => end, Infinity);
  return last <= bytes.length;
}
