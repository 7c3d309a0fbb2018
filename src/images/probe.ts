import { Bytes } from "./formats/bytes.ts";
import { headerSize } from "./formats/index.ts";
import { sniffRaster } from "./formats/sniff.ts";
import type { Measure } from "./types.ts";

/**
 * The type and displayed size that the first bytes of a file prove. Undefined means "keep downloading":
 * an answer that fails the filter ends the download, so it is never a guess.
 */
export function probe(prefix: Uint8Array): Measure | undefined {
  const bytes = new Bytes(prefix);
  const type = sniffRaster(bytes);
  const size = type && headerSize(type, bytes);
  return size && { type, ...size };
}

/** False when the first bytes of a file, some hundreds at least, rule out every type of image. */
export function mayBeImage(prefix: Uint8Array): boolean {
  return (
    sniffRaster(new Bytes(prefix)) !== undefined || /^\W{0,64}</.test(String.fromCharCode(...prefix.subarray(0, 128)))
  );
}
