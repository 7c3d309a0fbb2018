import type { ImageType, Size } from "../types.ts";
import { bmp } from "./bmp.ts";
import { unlessCut, type Bytes } from "./bytes.ts";
import type { Format } from "./format.ts";
import { gif } from "./gif.ts";
import { heif } from "./heif.ts";
import { ico } from "./ico.ts";
import { jpeg } from "./jpeg.ts";
import { jxl } from "./jxl.ts";
import { png } from "./png.ts";
import { webp } from "./webp.ts";

/** TIFF and SVG are left to the decoder. */
const FORMATS: Partial<Record<ImageType, Format>> = { jpeg, png, gif, webp, avif: heif, heic: heif, bmp, ico, jxl };

/** The size as displayed, where the header settles it. */
export function headerSize(type: ImageType, bytes: Bytes): Size | undefined {
  const size = unlessCut(() => FORMATS[type]?.size(bytes));
  return size && size.width > 0 && size.height > 0 ? size : undefined;
}

export function structureOf(type: ImageType, bytes: Bytes): "still" | "animated" | "cut" {
  const format = FORMATS[type];
  return format?.walk ? (unlessCut(() => format.walk?.(bytes)) ?? "cut") : "still";
}
