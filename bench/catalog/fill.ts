import { hash } from "node:crypto";
import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Database } from "../../dist/collection/database.js";
import { resolveSettings } from "../../dist/settings/resolve.js";
import { photo } from "../../test/support/photos.ts";

export const SITE = "https://photos.example.com";
const PER_PAGE = 50;
const SIZES = [
  [1600, 1067],
  [1200, 1600],
  [2048, 1152],
  [1400, 1400],
  [1024, 683],
  [1920, 1280],
  [800, 1200],
] as const;
/** As long as a real one, since it makes up most of the table. */
const FINGERPRINT = Buffer.alloc(1057, 7);

export const imageUrl = (id: number, size = "full") =>
  `${SITE}/media/${Math.ceil(id / PER_PAGE)}/${size}/IMG_${id}.jpg`;

/** Writes the catalog of a crawl that saved `count` pictures, each with a thumbnail. The files are hard links to a few. */
export async function fill(dir: string, count: number): Promise<void> {
  using db = Database.forWriting(dir);
  const samples = await Promise.all(
    SIZES.map(async ([width, height], index) => {
      const [data, path] = [await photo(String(index), width, { height }), join(dir, `${index}.jpg`)];
      writeFileSync(path, data);
      return { source: path, width, height, bytes: data.length };
    }),
  );
  const insert = (table: string, row: Record<string, string | number | Buffer | null>): void => {
    const names = Object.keys(row);
    db.run(`insert into ${table} (${names.join()}) values (${names.map((name) => `:${name}`).join()})`, row);
  };
  const done = { job: 1, seed: 1, round: 1, state: "done", origin: SITE };

  await db.write(() => {
    const settings = JSON.stringify(resolveSettings("crawl", { dir }));
    insert("jobs", { id: 1, command: "crawl", key: "bench", settings, round: 1, finished: 1 });
    insert("seeds", { id: 1, job: 1, url: `${SITE}/album/1`, target: `${SITE}/album/1` });
    for (let page = 1; page <= Math.ceil(count / PER_PAGE); page++) {
      const url = `${SITE}/album/${page}`;
      const place = { via: page >> 1 || null, depth: Math.floor(Math.log2(page)), rank: 6, wraps: 0, routed: 0 };
      insert("pages", { ...done, ...place, id: page, key: url, url, role: "page", title: `Album ${page}` });
      mkdirSync(join(dir, `album/${page}`), { recursive: true });
    }
    for (let id = 1; id <= count; id++) {
      const { source, ...size } = samples[id % samples.length]!;
      const [page, url, thumbnail] = [Math.ceil(id / PER_PAGE), imageUrl(id), imageUrl(id, "small")];
      const sets = [thumbnail, url].map((each) => [{ url: each, spare: false, shown: each === thumbnail }]);
      const found = JSON.stringify({ sets, alt: `View ${id} of the estuary at low tide` });
      const path = `album/${page}/IMG_${id}.jpg`;
      const position = ((id - 1) % PER_PAGE) + 1;
      insert("pictures", { ...done, id, page, home: page, key: thumbnail, position, found, blocks: 0 });
      const proof = { sha256: hash("sha256", url), verified: "decoded", fingerprint: FINGERPRINT, lookup: id };
      const savedAt = Date.UTC(2026, 0) + id * 40;
      insert("files", {
        ...size,
        ...proof,
        id,
        path,
        path_key: path.toLowerCase(),
        url,
        picture: id,
        type: "jpeg",
        saved_at: savedAt,
      });
      insert("candidates", { ...size, picture: id, url, file: id, type: "jpeg" });
      insert("candidates", {
        picture: id,
        url: thumbnail,
        file: id,
        reason: "lesser-version",
        detail: "a larger version was saved",
      });
      linkSync(source, join(dir, path));
    }
  });
}
