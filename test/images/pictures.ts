// Makes the pictures that the tests and bench/merging compare. The same arguments always give the same pixels.
import { existsSync, globSync } from "node:fs";
import sharp, { type Sharp } from "sharp";
import type { Pixels } from "../../src/images/types.ts";
import { verify } from "../../src/images/verify.ts";

const WALLPAPERS = "/usr/share/backgrounds";

/** Debian's wallpapers, but for two that repeat another at a larger size. Empty where none are installed. */
export function wallpapers(extension: "jpg" | "png"): string[] {
  const paths = existsSync(WALLPAPERS) ? globSync(`${WALLPAPERS}/**/*.${extension}`) : [];
  return paths.filter((path) => !/Elephants_\d/.test(path)).sort();
}

export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Uncompressed pixels. Each call starts a new pipeline from them. */
export type Master = (() => Sharp) & { readonly width: number; readonly height: number };

export async function master(image: Sharp): Promise<Master> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return Object.assign(() => sharp(data, { raw: { width, height, channels } }), { width, height });
}

export async function pixels(image: Sharp): Promise<Pixels & { source: Buffer }> {
  const source = await image.toBuffer();
  const proof = await verify(source, { maxPixels: 0 });
  if ("reason" in proof || !proof.fingerprint) throw new Error(`A test picture is unusable: ${JSON.stringify(proof)}`);
  return { width: proof.width, height: proof.height, fingerprint: proof.fingerprint, source };
}

export const jpeg = (image: Sharp, quality = 85) => pixels(image.jpeg({ quality, optimiseCoding: false }));

export function svg(width: number, height: number, content: string): Buffer {
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`);
}

/** Coloured discs of every size, on a backdrop or on nothing. */
export function scene(seed: number, { clear = false, fill = "" } = {}): Promise<Master> {
  const random = seeded(seed);
  const colour = () => fill || `hsl(${Math.round(random() * 360)} 50% ${Math.round(20 + random() * 60)}%)`;
  const discs = Array.from({ length: clear ? 12 : 120 }, (_, index) => {
    const radius = (clear ? 120 : 400) / Math.sqrt(index + 1);
    return `<circle cx="${random() * 900}" cy="${random() * 600}" r="${radius}" fill="${colour()}"/>`;
  });
  const backdrop = clear ? "" : `<rect width="900" height="600" fill="${colour()}"/>`;
  const image = sharp(svg(900, 600, backdrop + discs.join("")));
  return master(clear ? image : image.removeAlpha());
}

/** A scanned page: the same margins, heading and line spacing whatever the seed, on grainy paper. */
export async function textPage(seed: number, { full = false, changedLine = -1 } = {}): Promise<Master> {
  const lines = Array.from({ length: 40 }, (_, line) => {
    const random = seeded(seed * 100 + line + (line === changedLine ? 50 : 0));
    const letter = () => "eeettaaooiinnsshrdlcumwfgypb"[Math.floor(random() * 28)];
    const word = () => Array.from({ length: 2 + Math.floor(random() * 7) }, letter).join("");
    const length = !full && random() < 0.15 ? 15 + Math.floor(random() * 50) : 84;
    return `<text x="80" y="${130 + line * 23}">${Array.from({ length: 30 }, word).join(" ").slice(0, length)}</text>`;
  });
  const content = `<rect width="800" height="1100" fill="#f1ecdf"/>
    <g font-family="serif" font-size="16" fill="#222"><text x="330" y="70">CHAPTER ONE</text>${lines.join("")}</g>
    <rect x="700" width="100" height="1100" fill="#f1ecdf"/>`;
  return grainy(sharp(svg(800, 1100, content)).removeAlpha(), seed, 14);
}

async function grainy(image: Sharp, seed: number, levels: number): Promise<Master> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const random = seeded(seed);
  const clamped = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  for (let at = 0; at < data.length; at += info.channels) {
    const grain = (random() - 0.5) * levels;
    for (let channel = 0; channel < 3; channel++) clamped[at + channel]! += grain;
  }
  return master(sharp(data, { raw: info }));
}

/** One shot of a burst: the camera's offset and the place of a small object, in fractions of the picture. */
export async function shot(view: Master, { right = 0, down = 0, objectAt = 0.4 } = {}): Promise<Master> {
  const [width, height] = [Math.round(view.width * 0.94), Math.round(view.height * 0.94)];
  const size = Math.round(width * 0.03);
  const bird = `<circle cx="${size / 2}" cy="${size / 2}" r="${size / 2}" fill="#3a2f28"/>
    <circle cx="${size * 0.6}" cy="${size * 0.6}" r="${size / 4}" fill="#d8d0c0"/>`;
  const frame = view()
    .extract({ left: Math.round(right * width), top: Math.round(down * height), width, height })
    .composite([{ input: svg(size, size, bird), left: Math.round(objectAt * width), top: Math.round(height * 0.4) }]);
  return master((await master(frame))().removeAlpha());
}

export function notice(width: number, height: number): Sharp {
  const content = `<rect width="100%" height="100%" fill="#333"/>
    <text x="50%" y="50%" font-size="${width / 16}" text-anchor="middle" fill="#eee">This image was removed</text>`;
  return sharp(svg(width, height, content));
}

export function watermark(width: number, height: number): { input: Buffer } {
  const text = `<text x="96%" y="93%" font-size="${width / 13}" text-anchor="end" fill="#fff" opacity="0.7">© example.org</text>`;
  return { input: svg(width, height, text) };
}

/** Three frames, of which the first is `scene(1)`. */
export async function animation(width: number): Promise<Sharp> {
  const frames = await Promise.all([1, 2, 3].map(async (seed) => (await scene(seed))().resize(width).png().toBuffer()));
  return sharp(frames, { join: { animated: true } });
}
