import type { ImageType } from "../types.ts";
import { unlessCut, type Bytes } from "./bytes.ts";

const BMP_HEADER_SIZES = new Set([12, 16, 40, 52, 56, 64, 108, 124]);

/** The raster type that the first bytes announce. */
export function sniffRaster(bytes: Bytes): ImageType | undefined {
  const start = bytes.head(16).toString("latin1");
  if (start.startsWith("\xff\xd8\xff")) return "jpeg";
  if (start.startsWith("\x89PNG\r\n\x1a\n")) return "png";
  if (start.startsWith("GIF87a") || start.startsWith("GIF89a")) return "gif";
  if (start.startsWith("RIFF") && start.startsWith("WEBP", 8)) return "webp";
  if (["II*\0", "MM\0*", "II+\0", "MM\0+"].includes(start.slice(0, 4))) return "tiff";
  if (start.startsWith("\xff\x0a") || start.startsWith("\0\0\0\x0cJXL \r\n\x87\n")) return "jxl";
  return unlessCut(() => {
    if (start.startsWith("ftyp", 4)) return heifType(bytes);
    // These two signatures are short enough to begin other files.
    if (start.startsWith("BM")) return BMP_HEADER_SIZES.has(bytes.uint(14, 4, "little")) ? "bmp" : undefined;
    if (!start.startsWith("\0\0\x01\0")) return undefined;
    const count = bytes.uint(4, 2, "little");
    const plausible = bytes.uint(10, 2, "little") <= 1 && bytes.uint(18, 4, "little") >= 6 + 16 * count;
    return count > 0 && plausible ? "ico" : undefined;
  });
}

function heifType(bytes: Bytes): ImageType | undefined {
  const brands = bytes.text(8, Math.min(Math.max(bytes.uint(0, 4) - 8, 4), 256)).match(/.{4}/gs) ?? [];
  if (brands.some((brand) => /avi[fs]/.test(brand))) return "avif";
  return brands.some((brand) => /hei[cxms]|hev[cx]/.test(brand)) ? "heic" : undefined;
}

/** Whether the root element is `svg`, which it is not in a web page that merely holds one. */
export function isSvg(bytes: Bytes): boolean {
  const text = bytes.head(64 * 1024).toString("utf8");
  const prolog = /\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE\s+svg[^>[]*(?:\[.*?\]\s*)?>/isy;
  let root = 0;
  while (prolog.test(text)) root = prolog.lastIndex;
  return /^<(?:\w+:)?svg[\s>/]/.test(text.slice(root, root + 64));
}
