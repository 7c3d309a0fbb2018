import { hash } from "node:crypto";

export type Random = {
  between(low: number, high: number): number;
  /** Both ends included. */
  integer(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
};

export function seededRandom(seed: string): Random {
  let state = hash("sha256", seed, "buffer").readUInt32LE();
  const between = (low: number, high: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (state / 2 ** 32) * (high - low);
  };
  const integer = (low: number, high: number): number => Math.floor(between(low, high + 1));
  return { between, integer, pick: (items) => items[integer(0, items.length - 1)]! };
}
