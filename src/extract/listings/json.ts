import { childUrl, folderOf } from "./addresses.ts";
import { exactSize, zonedTime } from "./columns.ts";
import type { Listing, ListingEntry } from "./types.ts";

/** nginx's `autoindex_format json`, and what Caddy gives a client that accepts JSON. */
export function readJsonListing(page: URL, text: string): Listing | undefined {
  const items = parseArray(text);
  if (!items) return undefined;
  const folder = folderOf(page);
  const entries = new Map<string, ListingEntry>();
  for (const item of items) {
    const { name, type, is_dir, size, mtime, mod_time } = (item ?? {}) as Record<string, unknown>;
    if (typeof name !== "string" || (type ?? is_dir) === undefined) return undefined;
    const bare = name.replace(/\/$/, "");
    const url = bare.includes("/") ? undefined : childUrl(folder, bare);
    const modified = zonedTime(mtime ?? mod_time);
    if (!url || type === "other") continue;
    if (type === "directory" || is_dir === true) entries.set(url, { url: `${url}/`, kind: "directory", modified });
    else entries.set(url, { url, kind: "file", size: exactSize(size), modified });
  }
  return { format: "json", entries: [...entries.values()] };
}

function parseArray(text: string): unknown[] | undefined {
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    return undefined;
  }
}
