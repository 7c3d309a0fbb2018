import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { cached, shortHash } from "../cache.ts";
import { type Random, seededRandom } from "./random.ts";
import { scenes } from "./scenes.ts";

/** Sites draw on one pool, so that a first run paints a hundred pictures and not a thousand. */
export const poolSize = 100;

/** Changes whenever the painting code does. Anything cached that holds pictures is keyed by it. */
export const poolVersion = shortHash(
  ["pool.ts", "random.ts", "scenes.ts"].map((name) => readFileSync(join(import.meta.dirname, name), "utf8")),
);

export type Format = "jpeg" | "png" | "webp" | "avif";
export type Rendition = { readonly width: number; readonly height?: number; readonly format: Format };

const shapes = [
  [1800, 1200],
  [1600, 1200],
  [1200, 1600],
  [1920, 1080],
  [1620, 1080],
  [1400, 1400],
  [1800, 1200],
] as const;

export function describe(number: number) {
  const [width, height] = shapes[number % shapes.length]!;
  return { width, height, ...scenes[number % scenes.length]! };
}

/** Grey noise with cells of the given size: large cells give uneven light, small ones grain. */
async function noiseLayer(random: Random, width: number, height: number, cell: number, strength: number) {
  const raw = { width: Math.ceil(width / cell), height: Math.ceil(height / cell), channels: 1 } as const;
  const cells = new Uint8Array(raw.width * raw.height).map(() => 128 + random(-strength, strength));
  const { data, info } = await sharp(cells, { raw })
    .resize(width, height, { fit: "fill" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { input: data, raw: { width, height, channels: info.channels }, blend: "overlay" } as const;
}

export function originalFile(number: number): Promise<string> {
  return cached(`pictures-${poolVersion}/${number}.jpeg`, async (draft) => {
    const { width, height, draw } = describe(number);
    const random = seededRandom(`picture ${number}`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 1000 1000" preserveAspectRatio="xMidYMid slice">${draw(random)}</svg>`;
    const texture = await Promise.all([
      noiseLayer(random, width, height, 300, 40),
      noiseLayer(random, width, height, 22, 9),
      noiseLayer(random, width, height, 3, 14),
    ]);
    await sharp(Buffer.from(svg)).composite(texture).jpeg({ quality: 86 }).toFile(draft);
  });
}

/** Scaled to `width`, or cropped around the centre when `height` is given too. */
export function renditionFile(number: number, { width, height, format }: Rendition): Promise<string> {
  return cached(`pictures-${poolVersion}/${number}-${width}x${height ?? ""}.${format}`, async (draft) => {
    await sharp(await originalFile(number))
      .resize(width, height)
      .toFormat(format)
      .toFile(draft);
  });
}
