import { hash } from "node:crypto";
import sharp from "sharp";

export type PhotoOptions = { height?: number; format?: "jpeg" | "png" | "webp" | "gif" };

const WIDTH = 192;
const HEIGHT = 128;

/**
 * A photo-like picture. One subject is one picture at any size, and different subjects look nothing alike.
 * The shape is 3:2; a `height` that gives another shape crops the middle, as a thumbnailer does.
 */
export function photo(subject: string, width = 480, { height, format = "jpeg" }: PhotoOptions = {}): Promise<Buffer> {
  return sharp(scene(subject), { raw: { width: WIDTH, height: HEIGHT, channels: 3 } })
    .resize(width, height ?? Math.round((width * HEIGHT) / WIDTH))
    .toFormat(format)
    .toBuffer();
}

/** Routes for `count` different pictures, at the paths that `paths` lists. */
export function photos(album: string, count: number, width = 480): Record<string, () => Promise<Buffer>> {
  return Object.fromEntries(paths(album, count).map((path) => [path, () => photo(path, width)]));
}

/** `/p/<album>/1.jpg` and so on. */
export function paths(album: string, count: number): string[] {
  return range(count).map((number) => `/p/${album}/${number}.jpg`);
}

/** 1 to `count`. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** Flat artwork, such as a logo or a notice: dark bars on one colour. */
export function artwork(colour: string, width: number, height: number): Promise<Buffer> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <rect width="100%" height="100%" fill="${colour}"/>
    <rect x="15%" y="30%" width="70%" height="12%"/><rect x="30%" y="55%" width="40%" height="12%"/></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

export async function dataUrl(jpeg: Promise<Buffer>): Promise<string> {
  return `data:image/jpeg;base64,${(await jpeg).toString("base64")}`;
}

/** Shaded discs, from large to small, over a sky. */
function scene(subject: string): Buffer {
  const random = randomFrom(subject);
  const pixels = Buffer.alloc(WIDTH * HEIGHT * 3);
  for (let disc = 0; disc < 48; disc++) {
    const radius = disc === 0 ? WIDTH * 2 : 4 + (random() * 260) / (disc + 4);
    const [cx, cy] = [random() * WIDTH, random() * HEIGHT];
    const colour = [random(), random(), random()].map((share) => 20 + share * 170);
    for (let y = Math.max(0, Math.ceil(cy - radius)); y < Math.min(HEIGHT, cy + radius); y++) {
      const half = Math.sqrt(radius ** 2 - (y - cy) ** 2);
      for (let x = Math.max(0, Math.ceil(cx - half)); x < Math.min(WIDTH, cx + half); x++) {
        const light = 25 + (20 * (cy - y)) / radius + random() * 12;
        for (let channel = 0; channel < 3; channel++)
          pixels[(y * WIDTH + x) * 3 + channel] = (colour[channel] ?? 0) + light;
      }
    }
  }
  return pixels;
}

function randomFrom(seed: string): () => number {
  let state = hash("sha256", seed, "buffer").readInt32LE() | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
