// Decides whether a thumbnail shows some part of a picture, however it was cropped, padded, sharpened or blurred.
// The limits were set with bench/merging.
import { align } from "./align.ts";
import { decode } from "./decode.ts";
import { COLOUR_SIZE, isTransparent, PRINT_SIZE, readFingerprint } from "./fingerprint-layout.ts";
import { atMost, coverRegion, coverRegions, sameShape, scaled } from "./geometry.ts";
import { BLACK, correlation, deviation, mean, meanDifference, resample, toPlanes, WHITE, WHOLE } from "./plane.ts";
import type { Planes, Region } from "./plane.ts";
import { slopeAgreement } from "./slopes.ts";
import type { Pixels, Printed, Size } from "./types.ts";

/** A theory of how the thumbnail was made: its region `part` shows the picture's region `of`. */
type Framing = { readonly part: Region; readonly of: Region };

const SEARCH_SIZE: Size = { width: 10, height: 10 };
const ZOOMS = [1, 0.88, 0.77, 0.67, 0.58, 0.5, 0.43];
const WORKING_PIXELS = 96 * 96;
const BLURS = [1, 2.5, 5, 9];

export async function matchesLoosely(small: Pixels, large: Pixels): Promise<boolean> {
  const [thumbnail, picture] = [readFingerprint(small.fingerprint), readFingerprint(large.fingerprint)];
  const usual = usualFramings(small, large);
  if (usual.some((framing) => printsAgree(small, thumbnail, picture, framing))) return true;

  const clear = isTransparent(small.fingerprint) || isTransparent(large.fingerprint);
  if (!clear && likelyFramings(small, large, thumbnail, picture).length === 0) return false;

  const size = atMost(small, WORKING_PIXELS);
  const [copy, original] = await Promise.all([
    decode(small.source, size),
    decode(large.source, atMost(large, 4 * WORKING_PIXELS)),
  ]);
  // A thumbnail that lost its transparency may have been put on either.
  return (clear ? [WHITE, BLACK] : [WHITE]).some((backdrop) => {
    const [a, b] = [toPlanes(copy, backdrop), toPlanes(original, backdrop)];
    return likelyFramings(small, large, reduce(a), reduce(b)).some((framing) => pixelsAgree(a, b, framing));
  });
}

const reduce = (planes: Planes): Planes => ({ ...planes, luma: resample(planes.luma, PRINT_SIZE) });

function usualFramings(small: Size, large: Size): Framing[] {
  const whole = { part: WHOLE, of: WHOLE };
  if (sameShape(small, large)) return [whole];
  const padded = { part: coverRegion(large, small), of: WHOLE };
  return [...coverRegions(small, large).map((of) => ({ part: WHOLE, of })), padded, whole];
}

/** Crops of the thumbnail's shape, at any place and down to under half the size. */
function* everyCrop(small: Size, large: Size): Generator<Framing> {
  const cover = coverRegion(small, large);
  const places = (span: number) => {
    const steps = Math.min(16, Math.ceil((1 - span) / (span * 0.08)));
    return Array.from({ length: steps + 1 }, (_, step) => ((1 - span) * step) / Math.max(1, steps));
  };
  for (const zoom of ZOOMS) {
    const [width, height] = [cover.width * zoom, cover.height * zoom];
    for (const left of places(width)) {
      for (const top of places(height)) yield { part: WHOLE, of: { left, top, width, height } };
    }
  }
}

/** The few framings whose broad shapes and colours fit well enough to be worth a closer look. */
function likelyFramings(small: Size, large: Size, thumbnail: Planes, picture: Planes): Framing[] {
  const whole = resample(thumbnail.luma, SEARCH_SIZE);
  const best = (framings: Iterable<Framing>, count: number) =>
    Array.from(framings, (framing) => {
      const shown = framing.part === WHOLE ? whole : resample(thumbnail.luma, SEARCH_SIZE, framing.part);
      return { framing, fit: correlation(shown, resample(picture.luma, SEARCH_SIZE, framing.of)) };
    })
      .filter(({ fit }) => fit > 0.7)
      .sort((a, b) => b.fit - a.fit)
      .values()
      .map(({ framing }) => framing)
      .filter((framing) => coloursAgree(thumbnail, picture, framing, 18))
      .take(count);
  return [...best(usualFramings(small, large), 2), ...best(everyCrop(small, large), 3)];
}

function coloursAgree(thumbnail: Planes, picture: Planes, { part, of }: Framing, limit: number): boolean {
  const gap = (channel: keyof Planes) =>
    meanDifference(resample(thumbnail[channel], COLOUR_SIZE, part), resample(picture[channel], COLOUR_SIZE, of));
  return gap("luma") <= 2.5 * limit && gap("blue") <= limit && gap("red") <= limit;
}

function printsAgree(small: Printed, thumbnail: Planes, picture: Planes, framing: Framing): boolean {
  const { part, of } = framing;
  if (!coloursAgree(thumbnail, picture, framing, 8)) return false;
  const size = scaled(PRINT_SIZE, Math.min(part.width, of.width), Math.min(part.height, of.height));
  const [a, b] = [resample(thumbnail.luma, size, part), resample(picture.luma, size, of)];
  if (deviation(a) < 1.5 && deviation(b) < 1.5) {
    return !isTransparent(small.fingerprint) && Math.abs(mean(a) - mean(b)) < 3;
  }
  return slopeAgreement(a, b) >= 0.85;
}

function pixelsAgree(thumbnail: Planes, picture: Planes, { part, of }: Framing): boolean {
  const size = scaled(thumbnail.luma, part.width, part.height);
  const shown = resample(thumbnail.luma, size, part);
  const rough = align(resample(shown, atMost(size, 20 * 20)), picture.luma, of);
  const found = align(resample(shown, atMost(size, 48 * 48)), picture.luma, rough);
  // Blurring moves shapes near the edges, which misleads the alignment.
  return [found, of].some((region) => {
    if (!coloursAgree(thumbnail, picture, { part, of: region }, 8)) return false;
    return BLURS.some((blur) => {
      const grid = scaled(size, Math.min(1, 2.5 / blur));
      const a = resample(shown, grid, WHOLE, 1.5);
      const b = resample(picture.luma, grid, region, blur === 1 ? 1.5 : Math.min(blur, 3));
      return slopeAgreement(a, b) >= (blur === 1 ? 0.68 : 0.87);
    });
  });
}
