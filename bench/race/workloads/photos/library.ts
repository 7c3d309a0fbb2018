import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import sharp from "sharp";
import { generatedDir } from "../workload.ts";
import { HEIGHT, paintLandscape, WIDTH } from "./landscape.ts";
import { writeWhole } from "./write-whole.ts";

/** Also names the cache, so change it whenever the painting or the encoding changes. */
const SEED = "landscapes-1";
const cacheDir = join(generatedDir, SEED);

const widths = { small: 400, medium: 800, full: WIDTH } as const;
type Size = keyof typeof widths;
const sizes = Object.keys(widths) as Size[];

export type Photo = { readonly id: number } & Readonly<Record<Size, Buffer>>;

const pathOf = (id: number, size: Size): string => join(cacheDir, `${id}-${size}.jpg`);

export async function loadPhotos(count: number): Promise<Photo[]> {
  const ids = Array.from({ length: count }, (_, index) => index + 1);
  const missing = ids.filter((id) => sizes.some((size) => !existsSync(pathOf(id, size))));
  if (missing.length > 0) console.error(`Painting ${missing.length} photos; they are kept for later runs.`);
  await mkdir(cacheDir, { recursive: true });

  const limit = pLimit(availableParallelism() + 1);
  await limit.map(missing, generate);
  return await limit.map(ids, async (id) => ({
    id,
    small: await readFile(pathOf(id, "small")),
    medium: await readFile(pathOf(id, "medium")),
    full: await readFile(pathOf(id, "full")),
  }));
}

async function generate(id: number): Promise<void> {
  const pixels = paintLandscape(`${SEED}/${id}`);
  for (const size of sizes) {
    const bytes = await sharp(pixels, { raw: { width: WIDTH, height: HEIGHT, channels: 3 } })
      .resize(widths[size])
      .jpeg({ quality: 80 })
      .toBuffer();
    await writeWhole(pathOf(id, size), bytes);
  }
}
