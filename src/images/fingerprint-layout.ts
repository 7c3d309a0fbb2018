// Catalogs store these bytes, so a change of layout needs a migration:
// 32×32 levels of brightness, 4×4 of each colour difference, and one byte of flags.
import type { Raster } from "./decode.ts";
import { resample, toPlanes, WHITE, type Plane, type Planes } from "./plane.ts";
import type { Measure, Size } from "./types.ts";

/** Decoding straight to 32×32 is no cheaper, and its prints of one picture differ twice as much. */
export const DECODE_SIZE: Size = { width: 64, height: 64 };
export const PRINT_SIZE: Size = { width: 32, height: 32 };
export const COLOUR_SIZE: Size = { width: 4, height: 4 };

export const LUMA_BYTES = PRINT_SIZE.width * PRINT_SIZE.height;
const COLOUR_BYTES = COLOUR_SIZE.width * COLOUR_SIZE.height;
export const FLAGS_AT = LUMA_BYTES + 2 * COLOUR_BYTES;
const TRANSPARENT = 1;
const SEVERAL_FRAMES = 2;

/** Transparency is shown on white, as most thumbnail makers show it. */
export function takeFingerprint(raster: Raster, measure: Measure, severalFrames: boolean): Uint8Array {
  const { luma, blue, red } = toPlanes(raster, WHITE);
  const covered = quickCoverage(measure, raster);
  const whole = { left: 0, top: 0, width: 1 / covered.width, height: 1 / covered.height };
  const colour = (plane: Plane) => resample(plane, COLOUR_SIZE, whole).data.map((level) => level + 128);
  const transparent = raster.channels === 4 && raster.data.some((level, at) => at % 4 === 3 && level < 250);
  const bytes = new Uint8ClampedArray(FLAGS_AT + 1);
  bytes.set(resample(luma, PRINT_SIZE, whole).data);
  bytes.set(colour(blue), LUMA_BYTES);
  bytes.set(colour(red), LUMA_BYTES + COLOUR_BYTES);
  bytes[FLAGS_AT] = (transparent ? TRANSPARENT : 0) | (severalFrames ? SEVERAL_FRAMES : 0);
  return new Uint8Array(bytes.buffer);
}

/** sharp shrinks a JPEG by 2, 4 or 8 as it loads it, and drops the columns and rows that are left over. */
function quickCoverage({ type, width, height }: Measure, size: Size): Size {
  const shrink = type === "jpeg" ? Math.floor(Math.min(width / size.width, height / size.height)) : 1;
  const step = [8, 4, 2].find((factor) => shrink > factor) ?? 1;
  return { width: 1 - (width % step) / width, height: 1 - (height % step) / height };
}

export function readFingerprint(fingerprint: Uint8Array): Planes {
  const levels = (start: number, count: number) => new Float32Array(fingerprint.subarray(start, start + count));
  const colour = (start: number) => ({ ...COLOUR_SIZE, data: levels(start, COLOUR_BYTES).map((level) => level - 128) });
  return {
    luma: { ...PRINT_SIZE, data: levels(0, LUMA_BYTES) },
    blue: colour(LUMA_BYTES),
    red: colour(LUMA_BYTES + COLOUR_BYTES),
  };
}

export const isTransparent = (fingerprint: Uint8Array) => (fingerprint[FLAGS_AT]! & TRANSPARENT) !== 0;

/** An animation, or a file of several pages. The fingerprint shows only the first. */
export const hasSeveralFrames = (fingerprint: Uint8Array) => (fingerprint[FLAGS_AT]! & SEVERAL_FRAMES) !== 0;
