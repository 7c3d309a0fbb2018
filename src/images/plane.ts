import type { Raster } from "./decode.ts";
import type { Size } from "./types.ts";

/** One channel of a picture, row by row, on a scale of 255. */
export type Plane = Size & { readonly data: Float32Array };

/** Brightness, and the two colour differences, which are 0 for grey. */
export type Planes = { readonly luma: Plane; readonly blue: Plane; readonly red: Plane };

/** Part of a picture, in fractions of its width and height. */
export type Region = { readonly left: number; readonly top: number; readonly width: number; readonly height: number };

export const WHOLE: Region = { left: 0, top: 0, width: 1, height: 1 };
export const WHITE = 255;
export const BLACK = 0;

export function emptyPlane({ width, height }: Size): Plane {
  return { width, height, data: new Float32Array(width * height) };
}

/** The picture as it looks on a backdrop of the given grey level. */
export function toPlanes(raster: Raster, backdrop: number): Planes {
  const { data, channels } = raster;
  const [luma, blue, red] = [emptyPlane(raster), emptyPlane(raster), emptyPlane(raster)];
  for (let i = 0, at = 0; i < luma.data.length; i++, at += channels) {
    const alpha = channels === 4 ? data[at + 3]! / 255 : 1;
    const level = 0.299 * data[at]! + 0.587 * data[at + 1]! + 0.114 * data[at + 2]!;
    luma.data[i] = alpha * level + (1 - alpha) * backdrop;
    blue.data[i] = alpha * 0.564 * (data[at + 2]! - level);
    red.data[i] = alpha * 0.713 * (data[at]! - level);
  }
  return { luma, blue, red };
}

export function mean({ data }: Plane): number {
  let sum = 0;
  for (let i = 0; i < data.length; i++) sum += data[i]!;
  return sum / data.length;
}

export function deviation(plane: Plane): number {
  const { data } = plane;
  const middle = mean(plane);
  let sum = 0;
  for (let i = 0; i < data.length; i++) sum += (data[i]! - middle) ** 2;
  return Math.sqrt(sum / data.length);
}

export function meanDifference(a: Plane, b: Plane): number {
  let sum = 0;
  for (let i = 0; i < a.data.length; i++) sum += Math.abs(a.data[i]! - b.data[i]!);
  return sum / a.data.length;
}

/** 1 where the planes differ only in brightness and contrast; 0 where either is flat. */
export function correlation(a: Plane, b: Plane): number {
  const meanA = mean(a);
  const meanB = mean(b);
  let both = 0;
  let onlyA = 0;
  let onlyB = 0;
  for (let i = 0; i < a.data.length; i++) {
    const x = a.data[i]! - meanA;
    const y = b.data[i]! - meanB;
    both += x * y;
    onlyA += x * x;
    onlyB += y * y;
  }
  return both / (Math.sqrt(onlyA * onlyB) + 1e-3);
}

/**
 * Scales a region, whose edges need not fall between pixels, to `size`. Each result is a weighted mean that reaches
 * `softness` result pixels either way, so a value above 1 also blurs.
 */
export function resample(plane: Plane, size: Size, region = WHOLE, softness = 1): Plane {
  const columns = scaleAndTranspose(plane, size.width, region.left, region.width, softness);
  return scaleAndTranspose(columns, size.height, region.top, region.height, softness);
}

function scaleAndTranspose(plane: Plane, count: number, from: number, span: number, softness: number): Plane {
  const { width, height, data } = plane;
  const out = new Float32Array(count * height);
  const step = (span * width) / count;
  const reach = Math.max(1, step * softness);
  const weights = new Float32Array(Math.ceil(2 * reach) + 1);
  // What lies outside the region stays out, or a crop would differ from its original along the cut.
  const least = Math.min(Math.max(Math.round(from * width), 0), width - 1);
  const most = Math.min(Math.max(Math.round((from + span) * width) - 1, least), width - 1);
  for (let index = 0; index < count; index++) {
    const centre = Math.min(Math.max(from * width + (index + 0.5) * step - 0.5, least), most);
    const first = Math.max(least, Math.floor(centre - reach) + 1);
    const taps = Math.min(most + 1, Math.ceil(centre + reach)) - first;
    let total = 0;
    for (let tap = 0; tap < taps; tap++) total += weights[tap] = reach - Math.abs(first + tap - centre);
    for (let row = 0, at = first; row < height; row++, at += width) {
      let sum = 0;
      for (let tap = 0; tap < taps; tap++) sum += weights[tap]! * data[at + tap]!;
      out[index * height + row] = sum / total;
    }
  }
  return { width: height, height: count, data: out };
}
