import { crc32 } from "node:zlib";
import type { Source } from "../types.ts";
import { Bytes } from "./bytes.ts";
import { chunks } from "./png.ts";

export function countApngFrames(source: Source): number {
  using bytes = new Bytes(source);
  let count = 0;
  for (const { name } of chunks(bytes)) {
    if (name === "IEND") break;
    if (name === "fcTL") count++;
  }
  return count;
}

/** The frames that a PNG decoder passes over, each rewritten as a PNG of its own. */
export function* laterApngFrames(source: Source): Generator<Buffer> {
  using bytes = new Bytes(source);
  const [signature, pixelFormat] = [bytes.slice(0, 8), bytes.slice(24, 5)];
  const palette: Buffer[] = [];
  let header: Buffer[] = [];
  let pixels: Buffer[] = [];
  for (const { name, start, length } of chunks(bytes)) {
    if (name === "PLTE") palette.push(chunk(name, bytes.slice(start, length)));
    if (name === "fdAT") pixels.push(chunk("IDAT", bytes.slice(start + 4, length - 4)));
    if (name !== "fcTL" && name !== "IEND") continue;
    if (pixels.length > 0) yield Buffer.concat([signature, ...header, ...palette, ...pixels, chunk("IEND")]);
    if (name === "IEND") return;
    header = [chunk("IHDR", bytes.slice(start + 4, 8), pixelFormat)];
    pixels = [];
  }
}

function chunk(name: string, ...content: Buffer[]): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), ...content, Buffer.alloc(4)]);
  whole.writeUInt32BE(whole.length - 12);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}
