import { relative, resolve, sep } from "node:path";
import { get, type Steps } from "../collection/catalog.ts";
import { pathKey } from "../collection/names.ts";
import { type Collection, openCollection, type Place } from "../collection/open.ts";
import { UsageError } from "../errors.ts";
import { hasScheme, parseUrl, shown } from "../targets/parse-url.ts";
import { entryStories } from "./entry-stories.ts";
import { imageStories } from "./image-stories.ts";
import { nearestUrls } from "./nearest.ts";
import { pageStories } from "./page-stories.ts";
import type { Explanation } from "./types.ts";

export async function explain(place: Place, target: string): Promise<Explanation> {
  await using collection = await openCollection(place, { scans: true });
  return await collection.catalog.study(() => explanationOf(collection, target.trim()));
}

function* explanationOf(collection: Collection, target: string): Steps<Explanation> {
  const hasEntries = collection.local !== undefined;
  const spellings = yield* urlsFor(collection, target);
  for (const url of spellings) {
    const pages = /^https?:/.test(url) ? yield* pageStories(url) : [];
    const { stories, more } = yield* imageStories(url);
    // An image that was a target or a link is also noted as a page, which has nothing to add.
    const shownPages = pages.filter(({ status }) => stories.length === 0 || status !== "read");
    const all = [...stories, ...shownPages, ...(collection.local ? entryStories(collection.local, url) : [])];
    if (all.length > 0) return { url, stories: all, more, nearest: [] };
  }
  return { url: spellings[0]!, stories: [], more: 0, nearest: yield* nearestUrls(spellings[0]!, hasEntries) };
}

/** What the user may have meant, the likeliest first. */
function* urlsFor({ dir, local }: Collection, target: string): Steps<string[]> {
  if (/^(data|blob):/.test(target)) return [target];
  const paths = hasScheme(target) ? [] : [resolve(target), resolve(dir, target)];
  const insides = paths.map((path) => relative(dir, path).replaceAll(sep, "/"));
  for (const inside of target.startsWith(`${dir}/`) ? [target.slice(dir.length + 1)] : insides) {
    const file =
      (yield* get<{ url: string }>("select url from files where path_key = :key", { key: pathKey(inside) })) ??
      local?.get<{ url: string }>("select url from entries where held ->> 'path' = :inside", { inside });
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
