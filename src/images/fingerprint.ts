import { FLAGS_AT, LUMA_BYTES, PRINT_SIZE } from "./fingerprint-layout.ts";
import { sameShape } from "./geometry.ts";
import type { Printed } from "./types.ts";

export { lookupKey, nearbyKeys } from "./lookup-key.ts";
export type { Printed } from "./types.ts";

const SIDE = PRINT_SIZE.width;

/** Whether two pictures could be one at two sizes. Look-alikes pass too, so this is never a reason to merge. */
export function nominates(a: Printed, b: Printed): boolean {
  if (!sameShape(a, b)) return false;
  const [first, second] = [a.fingerprint, b.fingerprint];
  let colour = 0;
  for (let i = LUMA_BYTES; i < FLAGS_AT; i++) colour += Math.abs(first[i]! - second[i]!);
  if (colour / (FLAGS_AT - LUMA_BYTES) > 3) return false;

  let contrast = 0;
  for (let i = 0; i < LUMA_BYTES; i++) {
    if (i % SIDE > 0) contrast += Math.abs(first[i]! - first[i - 1]!) + Math.abs(second[i]! - second[i - 1]!);
    if (i >= SIDE) contrast += Math.abs(first[i]! - first[i - SIDE]!) + Math.abs(second[i]! - second[i - SIDE]!);
  }
  // Scaling may move edges by part of a pixel, which counts for more in a smaller and busier picture.
  const slip = 0.1 + (0.4 * SIDE) / Math.min(a.width, a.height, b.width, b.height);
  return distance(a, b) <= 0.8 + (slip * contrast) / (4 * LUMA_BYTES);
}

/** The mean difference in brightness, of 255. Where many pictures are nominated, try the nearest first. */
export function distance({ fingerprint: first }: Printed, { fingerprint: second }: Printed): number {
  let sum = 0;
  for (let i = 0; i < LUMA_BYTES; i++) sum += Math.abs(first[i]! - second[i]!);
  return sum / LUMA_BYTES;
}
