import type { SharpOptions } from "sharp";
import type { Refusal } from "../reasons.ts";
import { decodeQuickly, inspect, type Raster } from "./decode.ts";
import { DECODE_SIZE, takeFingerprint } from "./fingerprint-layout.ts";
import { countApngFrames, laterApngFrames } from "./formats/apng.ts";
import { Bytes, unlessCut } from "./formats/bytes.ts";
import { likelyHeifSize } from "./formats/heif.ts";
import { headerSize, structureOf } from "./formats/index.ts";
import { isSvg, sniffRaster } from "./formats/sniff.ts";
import { isHarmlessWarning } from "./jpeg-warning.ts";
import { inRounds } from "./rounds.ts";
import type { ImageType, Measure, Proof, Size, Source } from "./types.ts";

/** What the bytes say of themselves, before any decoding. */
type Claim = {
  readonly type: ImageType;
  readonly size: Size | undefined;
  readonly animated: boolean;
  readonly decodable: boolean;
  readonly source: Source;
};

const UNDECODABLE = new Set<ImageType>(["bmp", "ico", "jxl", "heic"]);
const MAX_SVG_BYTES = 64 * 1024 * 1024;

/** Proves that a file is a whole image, or says why it is not. Throws only where a path cannot be read. */
export async function verify(source: Source, { maxPixels }: { readonly maxPixels: number }): Promise<Proof | Refusal> {
  const claim = readClaim(source);
  if ("reason" in claim) return claim;
  const { type } = claim;
  const limit = maxPixels || Infinity;
  try {
    const { width, height, pages = 1 }: Size & { pages?: number } = claim.size ?? (await inspect(claim.source));
    if (width * height > limit) {
      const actual = `${width}×${height} is ${(width * height).toLocaleString("en")} pixels`;
      return { reason: "too-many-pixels", detail: `${actual}, and the limit is ${limit.toLocaleString("en")}` };
    }
    const measure = { type, width, height };
    if (!claim.decodable) return { ...measure, verified: "header", fingerprint: undefined };
    if (claim.animated || (type === "tiff" && pages > 1)) return await proveFrames(claim.source, measure, limit);
    const raster = await inRounds(() => (type === "jpeg" ? decodeJpeg : decodePrint)(claim.source, limit));
    return { ...measure, verified: "decoded", fingerprint: takeFingerprint(raster, measure, false) };
  } catch {
    // libvips has one error buffer for all threads, so its message may be about another file.
    return { reason: "damaged", detail: `the ${type.toUpperCase()} cannot be decoded to its end` };
  }
}

function readClaim(source: Source): Claim | Refusal {
  using bytes = new Bytes(source);
  const type = sniffRaster(bytes);
  if (!type) {
    if (!isSvg(bytes)) return { reason: "not-an-image", detail: describe(bytes) };
    if (bytes.length > MAX_SVG_BYTES) return { reason: "not-an-image", detail: "an SVG too large to be checked" };
    // Opened by path, an SVG could draw the files beside it.
    return { type: "svg", size: undefined, animated: false, decodable: true, source: bytes.head(bytes.length) };
  }
  const structure = structureOf(type, bytes);
  const name = type.toUpperCase();
  if (structure === "cut") return { reason: "damaged", detail: `the ${name} is cut short at ${bytes.length} bytes` };
  const animated = structure === "animated";
  const decodable = !UNDECODABLE.has(type) && !(type === "avif" && animated);
  const guessable = !decodable && (type === "avif" || type === "heic");
  const size = guessable ? unlessCut(() => likelyHeifSize(bytes)) : headerSize(type, bytes);
  if (!size && !decodable) return { reason: "damaged", detail: `the ${name} header gives no size` };
  return { type, size, animated, decodable, source };
}

function describe(bytes: Bytes): string {
  if (bytes.length === 0) return "the file is empty";
  const start = bytes.head(256).toString("utf8").trimStart();
  if (start.startsWith("<")) return "the bytes are HTML or XML";
  return /^[[{]/.test(start) ? "the bytes are JSON" : "the bytes are of no known image type";
}

function decodePrint(source: Source, limit: number, options?: SharpOptions): Promise<Raster> {
  return decodeQuickly(source, DECODE_SIZE, { limitInputPixels: Number.isSafeInteger(limit) && limit, ...options });
}

async function decodeJpeg(source: Source, limit: number): Promise<Raster> {
  try {
    // Only a warning tells of pixels lost before an end marker.
    // It is shrunk as it is loaded, and so little is quicker to hold whole than to stream.
    return await decodePrint(source, limit, { failOn: "warning", sequentialRead: false });
  } catch (warning) {
    const raster = await decodePrint(source, limit);
    if (await isHarmlessWarning(source)) return raster;
    throw warning;
  }
}

/** Decodes every frame where all of them together are within the limit. Their length was checked already. */
async function proveFrames(source: Source, measure: Measure, limit: number): Promise<Proof> {
  const fingerprint = takeFingerprint(await decodePrint(source, limit), measure, true);
  const pages = measure.type === "png" ? countApngFrames(source) : (await inspect(source)).pages;
  if (measure.width * measure.height * pages > limit) return { ...measure, verified: "header", fingerprint };
  if (measure.type === "png") {
    for (const frame of laterApngFrames(source)) await decodePrint(frame, measure.width * measure.height);
  } else if (measure.type === "tiff") {
    // Pages may differ in size, which rules out one call for them all.
    for (let page = 1; page < pages; page++) await decodePrint(source, limit, { page });
  } else {
    await decodePrint(source, limit, { animated: true, autoOrient: false });
  }
  return { ...measure, verified: "decoded", fingerprint };
}
