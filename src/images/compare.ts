import { hasSeveralFrames, isTransparent, readFingerprint } from "./fingerprint-layout.ts";
import { nominates } from "./fingerprint.ts";
import { Bytes } from "./formats/bytes.ts";
import { sniffRaster } from "./formats/sniff.ts";
import { area, coverRegion, coverRegions, sameShape } from "./geometry.ts";
import { framesAlike } from "./look-alike.ts";
import { matchesLoosely } from "./loose-match.ts";
import { deviation, meanDifference, resample, WHOLE, type Region } from "./plane.ts";
import { matchesStrictly } from "./strict-match.ts";
import type { Pixels, Printed } from "./types.ts";

export type { Pixels, Printed } from "./types.ts";

/** Whether `small` is `large` scaled down, on the evidence of the pixels alone. */
export function isScaledCopy(small: Pixels, large: Pixels): Promise<boolean> {
  return inDoubtNo(async () => {
    if (area(small) >= area(large) || !canStandFor(small, large) || !nominates(small, large)) return false;
    return matchesStrictly(small, large, WHOLE);
  });
}

/** Whether two files of one size are one picture, and one of them a WebP or AVIF encoding of the other. */
export function isRecodedCopy(a: Pixels, b: Pixels): Promise<boolean> {
  return inDoubtNo(async () => {
    if (a.width !== b.width || a.height !== b.height || !nominates(a, b)) return false;
    if (!canStandFor(a, b) || !canStandFor(b, a)) return false;
    const types = new Set([a, b].map(typeOf));
    return types.size === 2 && (types.has("webp") || types.has("avif")) && matchesStrictly(a, b, WHOLE);
  });
}

/** Whether `isCroppedCopy` is worth its decoding. */
export function mayBeCrop(small: Printed, large: Printed): boolean {
  return likelyCrops(small, large).length > 0;
}

/** Whether `small` is `large` cut to another shape, in the centre or at an edge, and perhaps scaled down. */
export function isCroppedCopy(small: Pixels, large: Pixels): Promise<boolean> {
  return inDoubtNo(async () => {
    for (const region of likelyCrops(small, large)) {
      if (await matchesStrictly(small, large, region)) return true;
    }
    return false;
  });
}

/**
 * Whether `small` could be a thumbnail of `large`, for pairs that a page or a URL rule has already made.
 * It tells a different picture or a removal notice, but not the next shot of a burst.
 */
export function showsSamePicture(small: Pixels, large: Pixels): Promise<boolean> {
  return inDoubtNo(() => matchesLoosely(small, large));
}

/** Whether a person would call them near-duplicates: shots of a burst, light edits, or copies at any size. */
export function looksAlike(a: Pixels, b: Pixels): Promise<boolean> {
  return inDoubtNo(() => framesAlike(a, b));
}

/** A saved file may have been deleted or changed since it was verified. Then both pictures are kept. */
async function inDoubtNo(decide: () => Promise<boolean>): Promise<boolean> {
  try {
    return await decide();
  } catch {
    return false;
  }
}

/** Only first frames are compared, and an opaque file cannot replace a transparent one. */
function canStandFor(small: Printed, large: Printed): boolean {
  return (
    !hasSeveralFrames(small.fingerprint) && (isTransparent(large.fingerprint) || !isTransparent(small.fingerprint))
  );
}

function typeOf({ source }: Pixels) {
  using bytes = new Bytes(source);
  return sniffRaster(bytes);
}

const CROP_GRID = { width: 8, height: 8 };

function likelyCrops(small: Printed, large: Printed): Region[] {
  if (sameShape(small, large) || !canStandFor(small, large)) return [];
  if (small.width > coverRegion(small, large).width * large.width + 1) return [];
  if (small.height > large.height) return [];
  const { luma } = readFingerprint(large.fingerprint);
  const shown = resample(readFingerprint(small.fingerprint).luma, CROP_GRID, WHOLE);
  const allowed = 2 + 0.08 * deviation(shown);
  return coverRegions(small, large).filter(
    (region) => meanDifference(shown, resample(luma, CROP_GRID, region)) <= allowed,
  );
}
