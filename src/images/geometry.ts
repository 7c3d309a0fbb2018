import type { Region } from "./plane.ts";
import type { Size } from "./types.ts";

export const area = ({ width, height }: Size) => width * height;

/** Whether one is the other scaled, given that thumbnail makers round the sides. */
export function sameShape(a: Size, b: Size): boolean {
  const [small, large] = area(a) <= area(b) ? [a, b] : [b, a];
  const mismatch = Math.abs(small.width * large.height - small.height * large.width);
  return mismatch <= 1.5 * Math.max(large.width, large.height);
}

/** The largest region of `outer` that has the shape of `inner`. `anchor` slides it from the start (0) to the end (1). */
export function coverRegion(inner: Size, outer: Size, anchor = 0.5): Region {
  const ratio = (inner.width * outer.height) / (inner.height * outer.width);
  const [width, height] = ratio < 1 ? [ratio, 1] : [1, 1 / ratio];
  return { left: (1 - width) * anchor, top: (1 - height) * anchor, width, height };
}

/** Where thumbnail makers crop: in the centre, or at either edge. */
export function coverRegions(inner: Size, outer: Size): Region[] {
  return [0.5, 0, 1].map((anchor) => coverRegion(inner, outer, anchor));
}

/** `size`, scaled down if need be to about `pixels` in all. */
export function atMost(size: Size, pixels: number): Size {
  const scale = Math.min(1, Math.sqrt(pixels / area(size)));
  return scaled(size, scale, scale);
}

export function scaled({ width, height }: Size, across: number, down = across): Size {
  return { width: Math.max(1, Math.round(width * across)), height: Math.max(1, Math.round(height * down)) };
}
