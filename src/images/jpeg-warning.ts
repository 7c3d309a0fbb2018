import sharp from "sharp";
import { Bytes } from "./formats/bytes.ts";
import { segments } from "./formats/jpeg.ts";
import type { Source } from "./types.ts";

const MAX_COPIED_BYTES = 64 * 1024 * 1024;
const MID_GREY = 128;

/**
 * For a JPEG that decodes with a warning: whether it has all its pixels, and merely stray bytes or odd metadata.
 * The warning's text cannot tell us, as only the first is reported and threads overwrite each other's.
 */
export async function isHarmlessWarning(source: Source): Promise<boolean> {
  const image = sharp(source, { failOn: "error", ignoreIcc: true, limitInputPixels: false });
  const { width, height, isProgressive, space } = await image.metadata();
  if (!isProgressive && space !== "cmyk") {
    // The decoder leaves whatever it lacked mid-grey.
    const corner = await image
      .extract({ left: width - 1, top: height - 1, width: 1, height: 1 })
      .raw()
      .toBuffer();
    if (corner.some((level) => level !== MID_GREY)) return true;
  }
  try {
    await sharp(withCleanHeader(source), { failOn: "warning", limitInputPixels: false })
      .resize(8, 8, { fit: "fill" })
      .raw()
      .toBuffer();
    return true;
  } catch {
    return false;
  }
}

function withCleanHeader(source: Source): Buffer {
  using bytes = new Bytes(source);
  const file = bytes.head(MAX_COPIED_BYTES);
  const isMetadata = (marker: number) => marker >= 0xe0;
  const kept = segments(bytes)
    .filter(({ marker }) => !isMetadata(marker))
    .toArray();
  const header = kept.map(({ start, end }) => file.subarray(start, end));
  return Buffer.concat([file.subarray(0, 2), ...header, file.subarray(kept.at(-1)!.end)]);
}
