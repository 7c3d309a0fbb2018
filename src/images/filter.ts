import type { Refusal } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";
import type { Measure, Size } from "./types.ts";

/** Why the user's filter turns this image down, if it does. */
export function judge(measure: Measure & { readonly bytes?: number }, settings: Settings): Refusal | undefined {
  return (
    judgeType(measure, settings) ??
    judgeMinimum(measure, settings) ??
    judgeMaximum(measure, settings) ??
    judgeAspect(measure, settings) ??
    (measure.bytes === undefined ? undefined : judgeBytes(measure.bytes, settings))
  );
}

/** Judges the length of a whole file. */
export function judgeBytes(bytes: number, { minBytes, maxBytes }: Settings): Refusal | undefined {
  if (bytes < minBytes) return { reason: "too-few-bytes", detail: `${bytes} bytes, and the minimum is ${minBytes}` };
  if (exceeds(bytes, maxBytes)) {
    return { reason: "too-many-bytes", detail: `${bytes} bytes, and the maximum is ${maxBytes}` };
  }
  return undefined;
}

const exceeds = (value: number, maximum: number) => maximum > 0 && value > maximum;

function judgeType({ type }: Measure, { types }: Settings): Refusal | undefined {
  if (types.includes(type)) return undefined;
  return { reason: "wrong-type", detail: `${type}, and the types wanted are ${types.join(", ")}` };
}

function judgeMinimum(
  { width, height }: Size,
  { minWidth, minHeight, minArea, either }: Settings,
): Refusal | undefined {
  const refuse = (rule: string): Refusal => ({
    reason: "too-small",
    detail: `${width}×${height}, and the minimum ${rule}`,
  });
  const narrow = width < minWidth;
  const short = height < minHeight;
  // A minimum that was not given cannot be the one that is met.
  if (either && minWidth > 0 && minHeight > 0) {
    if (narrow && short) return refuse(`is a width of ${minWidth} or a height of ${minHeight}`);
  } else if (narrow) {
    return refuse(`width is ${minWidth}`);
  } else if (short) {
    return refuse(`height is ${minHeight}`);
  }
  return width * height < minArea ? refuse(`area is ${minArea}`) : undefined;
}

function judgeMaximum({ width, height }: Size, settings: Settings): Refusal | undefined {
  const refuse = (rule: string, reason: Refusal["reason"] = "too-large"): Refusal => ({
    reason,
    detail: `${width}×${height}, and the ${rule}`,
  });
  const { maxWidth, maxHeight, maxArea, maxPixels } = settings;
  if (exceeds(width, maxWidth)) return refuse(`maximum width is ${maxWidth}`);
  if (exceeds(height, maxHeight)) return refuse(`maximum height is ${maxHeight}`);
  if (exceeds(width * height, maxArea)) return refuse(`maximum area is ${maxArea}`);
  if (exceeds(width * height, maxPixels)) {
    return refuse(`limit is ${maxPixels.toLocaleString("en")} pixels`, "too-many-pixels");
  }
  return undefined;
}

function judgeAspect({ width, height }: Size, { aspect: { min, max } }: Settings): Refusal | undefined {
  const aspect = width / height;
  if (aspect >= min && !exceeds(aspect, max)) return undefined;
  const ratio = (value: number) => `${Number(value.toFixed(3))}:1`;
  const rule = aspect < min ? `minimum is ${ratio(min)}` : `maximum is ${ratio(max)}`;
  return { reason: "wrong-aspect", detail: `${width}×${height} is ${ratio(aspect)}, and the ${rule}` };
}
