// Decides whether every part of one picture is explained by scaling and compressing a region of another.
// The limits were set with bench/merging.
import { align } from "./align.ts";
import { decode } from "./decode.ts";
import { isTransparent } from "./fingerprint-layout.ts";
import { atMost, scaled } from "./geometry.ts";
import { BLACK, deviation, emptyPlane, mean, resample, toPlanes, WHITE, WHOLE } from "./plane.ts";
import type { Plane, Planes, Region } from "./plane.ts";
import type { Pixels, Size } from "./types.ts";

/** Enough to see one changed word on a page of text. */
const WORKING_PIXELS = 400 * 400;
const ALIGNING_PIXELS = 128 * 128;
/** Hides what differs between scaling kernels, and most compression noise. */
const SOFTNESS = 2.5;
/** Below these, a picture shows too little to be told from its look-alikes. */
const MIN_SIDE = 32;
const MIN_CONTRAST = 2;

export async function matchesStrictly(small: Pixels, large: Pixels, region: Region): Promise<boolean> {
  if (Math.min(small.width, small.height) < MIN_SIDE) return false;
  const size = atMost(small, WORKING_PIXELS);
  const [copy, original] = await Promise.all([
    decode(small.source, size),
    decode(large.source, scaled(size, 1 / region.width, 1 / region.height)),
  ]);
  // White shapes on a clear ground show only against black.
  const clear = isTransparent(small.fingerprint);
  const views = (clear ? [WHITE, BLACK] : [WHITE]).map((backdrop) => ({
    copy: toPlanes(copy, backdrop),
    original: toPlanes(original, backdrop),
  }));
  const contrasts = views.map((view) => deviation(view.copy.luma));
  const contrast = Math.max(...contrasts);
  if (contrast < MIN_CONTRAST) return false;

  const clearest = views[contrasts.indexOf(contrast)]!;
  const coarse = resample(clearest.copy.luma, atMost(size, ALIGNING_PIXELS), WHOLE, 2);
  const found = align(coarse, clearest.original.luma, region, 2);
  return drift(found, region, size) <= 1 && views.every((view) => agrees(view.copy, view.original, found));
}

/**
 * How far the picture has moved, as a share of what scaling explains. Makers round sizes and drop a last row or
 * column, which stretches a picture slightly; only a moved camera shifts both edges one way.
 */
function drift(found: Region, expected: Region, size: Size): number {
  const along = (start: number, stretch: number, span: number, pixels: number) => {
    const [first, last] = [(start / span) * pixels, ((start + stretch) / span) * pixels];
    const shift = first * last > 0 ? Math.min(Math.abs(first), Math.abs(last)) : 0;
    // A crop starts at a whole pixel.
    return Math.max(shift / (span < 1 ? 0.65 : 0.25), Math.abs(first) / 1.4, Math.abs(last) / 1.4);
  };
  return Math.max(
    along(found.left - expected.left, found.width - expected.width, expected.width, size.width),
    along(found.top - expected.top, found.height - expected.height, expected.height, size.height),
  );
}

function agrees(copy: Planes, original: Planes, region: Region): boolean {
  const compare = (channel: keyof Planes, scale: number, softness: number) => {
    const size = scaled(copy.luma, scale);
    return [
      resample(copy[channel], size, WHOLE, softness),
      resample(original[channel], size, region, softness),
    ] as const;
  };
  const [seen, expected] = compare("luma", 1, SOFTNESS);
  const luma = [seen, sharpenedLike(seen, expected)] as const;
  // In a tiny thumbnail a slight move of the camera is little more than noise, so it must match more closely.
  const limit = Math.max(seen.width, seen.height) <= 128 ? 0.8 : 1;
  // Compression keeps colour at a much lower resolution.
  const colours = [compare("blue", 1 / 4, 1.5), compare("red", 1 / 4, 1.5)];
  return (
    worstSpot(...luma, 6, 0.15) <= limit &&
    toneChange(...luma) <= 3 &&
    colours.every((pair) => worstSpot(...pair, 6, 0.3) <= 1 && toneChange(...pair) <= 3)
  );
}

/** Thumbnail makers sharpen, and kernels differ in softness. Both act evenly, so one fitted amount undoes them. */
function sharpenedLike(model: Plane, plane: Plane): Plane {
  const detail = resample(plane, plane, WHOLE, 2).data;
  let along = 0;
  let energy = 1;
  for (let i = 0; i < detail.length; i++) {
    detail[i] = plane.data[i]! - detail[i]!;
    along += detail[i]! * (model.data[i]! - plane.data[i]!);
    energy += detail[i]! ** 2;
  }
  const amount = Math.min(Math.max(along / energy, -0.5), 1.5);
  for (let i = 0; i < detail.length; i++) detail[i] = plane.data[i]! + amount * detail[i]!;
  return { ...plane, data: detail };
}

/** Catches an edit that changes everything a little. */
function toneChange(a: Plane, b: Plane): number {
  return Math.abs(mean(a) - mean(b)) + Math.abs(deviation(a) - deviation(b));
}

/** The largest difference, as a share of what is allowed there: `noise` levels, and more beside an edge. */
function worstSpot(a: Plane, b: Plane, noise: number, perEdgeLevel: number): number {
  const [edgesA, edgesB] = [edgeStrength(a), edgeStrength(b)];
  let worst = 0;
  for (let i = 0; i < a.data.length; i++) {
    // An edge that only one of them has excuses nothing.
    const allowed = noise + perEdgeLevel * Math.min(edgesA.data[i]!, edgesB.data[i]!);
    worst = Math.max(worst, Math.abs(a.data[i]! - b.data[i]!) / allowed);
  }
  return worst;
}

/** The range of levels among each pixel and its neighbours two away. */
function edgeStrength(plane: Plane): Plane {
  const { width, height, data } = plane;
  const edges = emptyPlane(plane);
  for (let y = 0, i = 0; y < height; y++) {
    const up = Math.min(y, 2) * width;
    const down = Math.min(height - 1 - y, 2) * width;
    for (let x = 0; x < width; x++, i++) {
      const here = data[i]!;
      const left = data[i - Math.min(x, 2)]!;
      const right = data[i + Math.min(width - 1 - x, 2)]!;
      const above = data[i - up]!;
      const below = data[i + down]!;
      edges.data[i] = Math.max(here, left, right, above, below) - Math.min(here, left, right, above, below);
    }
  }
  return edges;
}
