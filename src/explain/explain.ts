import { relative, resolve, sep } from "node:path";
import { Database } from "../collection/database.ts";
import { pathKey } from "../collection/names.ts";
import { MAP_INTO_MEMORY } from "../collection/reports.ts";
import { UsageError } from "../errors.ts";
import { hasScheme, parseUrl, shown } from "../targets/parse-url.ts";
import { entryStories } from "./entry-stories.ts";
import { imageStories } from "./image-stories.ts";
import { nearestUrls } from "./nearest.ts";
import { pageStories } from "./page-stories.ts";
import type { Explanation } from "./types.ts";

export function explain(dir: string, target: string): Explanation {
  using db = Database.forReading(dir);
  db.get(MAP_INTO_MEMORY);
  // One snapshot, as a run may be writing.
  db.run("begin");
  const spellings = urlsFor(db, dir, target.trim());
  for (const url of spellings) {
    const pages = /^https?:/.test(url) ? pageStories(db, url) : [];
    const { stories, more } = imageStories(db, url);
    // An image that was a target or a link is also noted as a page, which has nothing to add.
    const shownPages = pages.filter(({ status }) => stories.length === 0 || status !== "read");
    const all = [...stories, ...shownPages, ...entryStories(db, url)];
    if (all.length > 0) return { url, stories: all, more, nearest: [] };
  }
  return { url: spellings[0]!, stories: [], more: 0, nearest: nearestUrls(db, spellings[0]!) };
}

/** What the user may have meant, the likeliest first. */
function urlsFor(db: Database, dir: string, target: string): string[] {
  if (/^(data|blob):/.test(target)) return [target];
  for (const path of hasScheme(target) ? [] : [resolve(target), resolve(dir, target)]) {
    const inside = relative(dir, path).replaceAll(sep, "/");
    const file =
      db.get<{ url: string }>("select url from files where path_key = :key", { key: pathKey(inside) }) ??
      db.get<{ url: string }>("select url from entries where held ->> 'path' = :inside", { inside });
    if (file) return [file.url];
  }
  const url = parseUrl(target);
  if (!url) {
    throw new UsageError(`${shown(target)} is neither a URL nor a saved file. Give the whole address, with https://.`);
  }
  const { href } = Object.assign(url, { username: "", password: "" });
  const spellings = hasScheme(target) ? [href] : [href, href.replace(/^https/, "http")];
  return [...new Set([...spellings, ...spellings.map((each) => each.replace(/#.*/s, ""))])];
}
