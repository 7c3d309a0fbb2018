import sharp from "sharp";
import { PRINT_SIZE } from "../../src/images/fingerprint-layout.ts";
import { lookupKey, nearbyKeys } from "../../src/images/fingerprint.ts";
import { resample, toPlanes, WHITE } from "../../src/images/plane.ts";
import { seeded, wallpapers } from "../../test/images/pictures.ts";

const CUTS = 400;

/** How many of a million unrelated files a search would return, with random cuts of the wallpapers for the files. */
export async function rowsPerMillion(): Promise<{ median: number; mean: number }> {
  const random = seeded(0);
  const prints: { path: string; bytes: Uint8Array }[] = [];
  for (const path of wallpapers("jpg")) {
    const { data, info } = await sharp(path)
      .resize(256, 256, { fit: "fill" })
      .raw()
      .toBuffer({ resolveWithObject: true });
    const { luma } = toPlanes({ ...info, data }, WHITE);
    for (let cut = 0; cut < CUTS; cut++) {
      const side = 0.3 + 0.5 * random();
      const region = { left: random() * (1 - side), top: random() * (1 - side), width: side, height: side };
      prints.push({ path, bytes: Uint8Array.from(resample(luma, PRINT_SIZE, region).data) });
    }
  }
  const index = Map.groupBy(prints, ({ bytes }) => lookupKey(bytes));
  const rows = prints
    .map(({ path, bytes }) =>
      nearbyKeys(bytes)
        .flatMap((key) => index.get(key) ?? [])
        .filter((row) => row.path !== path),
    )
    .map((found) => (found.length * 1e6) / (prints.length - CUTS))
    .sort((a, b) => a - b);
  return { median: rows[rows.length >> 1]!, mean: rows.reduce((sum, count) => sum + count) / rows.length };
}
