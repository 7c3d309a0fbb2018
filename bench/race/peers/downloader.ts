import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import sharp from "sharp";
import { Agent, request } from "undici";

const CONNECTIONS = 32;
const MIN_AREA = 4096;

export type Downloader = {
  /** Returns at once, so that downloads overlap with crawling. */
  add(urls: Iterable<string>): void;
  finish(): Promise<void>;
};

/** The one way in which every peer downloads, verifies and writes. */
export function createDownloader(dir: string, minWidth = 0): Downloader {
  const dispatcher = new Agent({ connections: CONNECTIONS });
  // More tasks than connections, so that a connection does not idle while its file is decoded.
  const limit = pLimit(2 * CONNECTIONS);
  const tasks = new Map<string, Promise<void>>();
  const digests = new Set<string>();

  async function save(url: string): Promise<void> {
    const { statusCode, body } = await request(url, { dispatcher });
    const bytes = await body.bytes();
    if (statusCode !== 200) throw new Error(`HTTP ${statusCode}`);

    const digest = hash("sha256", bytes);
    if (digests.has(digest)) return;
    digests.add(digest);

    const image = sharp(bytes);
    const { format, autoOrient } = await image.metadata();
    if (autoOrient.width * autoOrient.height < MIN_AREA || autoOrient.width < minWidth) return;
    await image.resize(32, 32, { fit: "fill" }).raw().toBuffer();
    await writeFile(join(dir, `${digest}.${format}`), bytes);
  }

  return {
    add(urls) {
      for (const url of urls) {
        tasks.getOrInsertComputed(url, () => limit(save, url).catch((error) => console.error(url, error)));
      }
    },
    async finish() {
      await Promise.all(tasks.values());
      await dispatcher.close();
    },
  };
}
