import { readFile } from "node:fs/promises";
import sharp, { type Sharp } from "sharp";
import type { ImageType, Size, Source } from "./types.ts";

sharp.cache(false);

export const THUMBNAIL: Size = { width: 960, height: 400 };

export type Preview = { readonly data: Buffer; readonly type: "jpeg" | "webp" };

/** A copy that fits within `size`. It rejects for the types that sharp cannot decode. */
export async function preview(source: Source, type: ImageType, size: Size): Promise<Preview> {
  // Opened by its path, an SVG may draw the files that lie beside it.
  const input = type === "svg" && typeof source === "string" ? await readFile(source) : source;
  const small = upright(input).resize({ ...size, fit: "inside", withoutEnlargement: type !== "svg" });
  // JPEG is much the quicker to make, but has no transparency.
  if (type === "jpeg") return { type, data: await small.jpeg({ quality: 82 }).toBuffer() };
  return { type: "webp", data: await small.webp({ quality: 78, effort: 0 }).toBuffer() };
}

/** The picture at full size on white, with its metadata. Of an animation it gives the first frame. */
export function toJpeg(bytes: Uint8Array): Promise<Buffer> {
  return upright(bytes)
    .flatten({ background: "white" })
    .keepMetadata()
    .jpeg({ quality: 92, chromaSubsampling: "4:4:4" })
    .toBuffer();
}

function upright(source: Source): Sharp {
  return sharp(source, { autoOrient: true, failOn: "error" });
}
