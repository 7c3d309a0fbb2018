import sharp, { type ResizeOptions, type SharpOptions } from "sharp";
import type { Size, Source } from "./types.ts";

// The cache would keep files open, which stops Windows from renaming them, and answer for a reused path from memory.
sharp.cache(false);

/** 8-bit sRGB pixels, with alpha where there are four channels. */
export type Raster = Size & { readonly data: Uint8Array; readonly channels: number };

/** Decodes the picture as displayed, stretched to `size`. Of an animation it gives the first frame. */
export function decode(source: Source, size: Size): Promise<Raster> {
  return run(source, size, {}, { fastShrinkOnLoad: false });
}

/** The same, by the cheapest way. Of a JPEG it may drop the last few rows and columns. */
export function decodeQuickly(source: Source, size: Size, options: SharpOptions): Promise<Raster> {
  return run(source, size, options, { kernel: "linear" });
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
