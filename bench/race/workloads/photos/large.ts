import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import sharp from "sharp";
import { seededRandom } from "../random.ts";
import { generatedDir } from "../workload.ts";
import { HEIGHT, paintLandscape, WIDTH } from "./landscape.ts";
import { writeWhole } from "./write-whole.ts";

/** Also names the cache, so change it whenever the painting or the encoding changes. */
const SEED = "large-landscapes-1";
const cacheDir = join(generatedDir, SEED);

const GRAIN_SIDE = 509;
/** Sets the file size: raise it for larger JPEGs. */
const GRAIN_STRENGTH = 12;
/** A camera puts its settings and a preview ahead of the dimensions, so a reader of headers must get past them. */
const METADATA_BYTES = 48 * 1024;

const limit = pLimit(availableParallelism());

/** A JPEG of some megabytes. Each `id` is another landscape. */
export function loadLargePhoto(id: number, width: number): Promise<Buffer> {
  return limit(async () => {
    const path = join(cacheDir, `${id}-${width}.jpg`);
    if (!existsSync(path)) {
      await mkdir(cacheDir, { recursive: true });
      await writeWhole(path, await generate(id, width));
    }
    return await readFile(path);
  });
}

/** Enlarging a small painting and adding a sensor's grain is far cheaper than painting every pixel. */
function generate(id: number, width: number): Promise<Buffer> {
  const random = seededRandom(`${SEED}/grain/${id}`);
  const grain = new Uint8Array(GRAIN_SIDE ** 2 * 3).map(() => 128 + random.integer(-GRAIN_STRENGTH, GRAIN_STRENGTH));
  const raw = { width: GRAIN_SIDE, height: GRAIN_SIDE, channels: 3 } as const;
  return sharp(paintLandscape(`${SEED}/${id}`), { raw: { width: WIDTH, height: HEIGHT, channels: 3 } })
    .resize(width)
    .composite([{ input: Buffer.from(grain), raw, tile: true, blend: "overlay" }])
    .withExif({ IFD0: { ImageDescription: "-".repeat(METADATA_BYTES) } })
    .jpeg({ quality: 90 })
    .toBuffer();
}
