import { align } from "./align.ts";
import { decode } from "./decode.ts";
import { hasSeveralFrames, isTransparent, readFingerprint } from "./fingerprint-layout.ts";
import { area, atMost, scaled } from "./geometry.ts";
import { BLACK, correlation, meanDifference, resample, toPlanes, WHITE, type Region } from "./plane.ts";
import { slopeAgreement } from "./slopes.ts";
import type { Pixels } from "./types.ts";

const WORKING_PIXELS = 96 * 96;
/** The part that stays in view when the camera moves a little. */
const MIDDLE: Region = { left: 0.06, top: 0.06, width: 0.88, height: 0.88 };

/** Whether two pictures show one scene, from nearly one place and in nearly the same colours. */
export async function framesAlike(a: Pixels, b: Pixels): Promise<boolean> {
  if (hasSeveralFrames(a.fingerprint) || hasSeveralFrames(b.fingerprint)) return false;
  if (Math.abs(Math.log((a.width * b.height) / (a.height * b.width))) > 0.1) return false;
  const [first, second] = [readFingerprint(a.fingerprint), readFingerprint(b.fingerprint)];
  if (meanDifference(first.blue, second.blue) + meanDifference(first.red, second.red) > 12) return false;
  const clear = isTransparent(a.fingerprint) && isTransparent(b.fingerprint);
  if (!clear && correlation(first.luma, second.luma) < 0.6) return false;

  // Pages of text have like fingerprints, and differ only in finer detail.
  const size = atMost(area(a) < area(b) ? a : b, WORKING_PIXELS);
  const [rasterA, rasterB] = await Promise.all([decode(a.source, size), decode(b.source, size)]);
  return (clear ? [WHITE, BLACK] : [WHITE]).every((backdrop) => {
    const [one, other] = [toPlanes(rasterA, backdrop).luma, toPlanes(rasterB, backdrop).luma];
    const middle = (scale: number) => resample(one, scaled(size, scale), MIDDLE, 1.5);
    const found = [0.2, 0.5].reduce((region, scale) => align(middle(scale), other, region, 1.5), MIDDLE);
    const shown = middle(MIDDLE.width);
    return slopeAgreement(shown, resample(other, shown, found, 1.5)) >= 0.65;
  });
}
