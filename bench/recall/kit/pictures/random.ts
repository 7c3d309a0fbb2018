import { sha256 } from "../cache.ts";

/** A number from `low` up to `high`; by default from 0 up to 1. */
export type Random = (low?: number, high?: number) => number;

export function seededRandom(seed: string): Random {
  let state = Number.parseInt(sha256(seed).slice(0, 8), 16) || 1;
  return (low = 0, high = 1) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) / 2 ** 32) * (high - low);
  };
}
