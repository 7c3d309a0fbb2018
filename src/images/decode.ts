import sharp, { type ResizeOptions, type SharpOptions } from "sharp";
import type { Measure, Size, Source } from "./types.ts";

// The cache would keep files open, which stops Windows from renaming them, and answer for a reused path from memory.
sharp.cache(false);

/** 8-bit sRGB pixels, with alpha where there are four channels. */
export type Raster = Size & { readonly data: Uint8Array; readonly channels: number };

/** Decodes the picture as displayed, stretched to `size`. Of an animation it gives the first frame. */
export function decode(source: Source, size: Size): Promise<Raster> {
  return run(source, size, {}, { fastShrinkOnLoad: false });
}

/** The same, by the cheapest way. Of a JPEG it gives only the share that `quickCoverage` tells. */
export function decodeQuickly(source: Source, size: Size, options: SharpOptions): Promise<Raster> {
  return run(source, size, options, { kernel: "linear" });
}

/** sharp shrinks a JPEG by 2, 4 or 8 as it loads it, and drops the columns and rows that are left over. */
export function quickCoverage({ type, width, height }: Measure, size: Size): Size {
  const shrink = type === "jpeg" ? Math.floor(Math.min(width / size.width, height / size.height)) : 1;
  const step = [8, 4, 2].find((factor) => shrink > factor) ?? 1;
  return { width: 1 - (width % step) / width, height: 1 - (height % step) / height };
}

async function run(source: Source, size: Size, options: SharpOptions, resize: ResizeOptions): Promise<Raster> {
  const { data, info } = await sharp(source, { autoOrient: true, failOn: "error", limitInputPixels: false, ...options })
    .resize(size.width, size.height, { fit: "fill", ...resize })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { ...size, data, channels: info.channels };
}

/** For headers that we do not read ourselves. */
export async function inspect(source: Source): Promise<Size & { readonly pages: number }> {
  const { autoOrient, pages = 1 } = await sharp(source, { failOn: "error", limitInputPixels: false }).metadata();
  return { ...autoOrient, pages };
}
