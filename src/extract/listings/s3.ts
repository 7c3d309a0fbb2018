import { unescape } from "node:querystring";
import { childUrl } from "./addresses.ts";
import { exactSize, zonedTime } from "./columns.ts";
import { walkTags } from "./tags.ts";
import type { Listing, ListingEntry } from "./types.ts";

type Fields = Map<string, string>;

/** ListObjects and ListObjectsV2. The page's path is the bucket, and a folder is a `prefix` in the query. */
export function readS3Listing(page: URL, xml: string): Listing {
  const { result, items } = readFields(xml);
  const decode = (key = "") => (result.get("encodingtype") === "url" ? unescape(key.replaceAll("+", " ")) : key);
  const bucket = new URL(page.origin + page.pathname.replace(/\/?$/, "/"));
  const ownPrefix = page.searchParams.get("prefix") ?? "";
  const entries: ListingEntry[] = [];
  for (const item of items) {
    const key = decode(item.get("key") ?? item.get("prefix"));
    if (!key.startsWith(ownPrefix)) continue;
    if (!item.has("key")) {
      if (key !== ownPrefix) entries.push({ url: pageWith(page, "prefix", key), kind: "directory" });
      continue;
    }
    // Consoles make an empty object to stand for a folder.
    const url = key.endsWith("/") ? undefined : childUrl(bucket, key);
    const modified = zonedTime(item.get("lastmodified"));
    if (url) entries.push({ url, kind: "file", size: exactSize(item.get("size")), modified });
  }
  if (result.get("istruncated") !== "true") return { format: "s3", entries };

  const token = result.get("nextcontinuationtoken");
  // Version 1 names the next marker only when a delimiter was asked for.
  const marker = decode(result.get("nextmarker") || items.findLast((item) => item.has("key"))?.get("key"));
  const [name, value] = token ? ["continuation-token", token] : ["marker", marker];
  const advances = value !== "" && value !== page.searchParams.get(name);
  return { format: "s3", entries, next: advances ? pageWith(page, name, value) : undefined };
}

function pageWith(page: URL, name: string, value: string): string {
  const url = new URL(page);
  url.searchParams.delete("marker");
  url.searchParams.delete("continuation-token");
  url.searchParams.set(name, value);
  url.search = url.search.replaceAll("+", "%20");
  return url.href;
}

function readFields(xml: string): { result: Fields; items: Fields[] } {
  const result: Fields = new Map();
  const items: Fields[] = [];
  const isItem = (name: string) => name === "contents" || name === "commonprefixes";
  let current = result;
  let value = "";
  walkTags(xml, "xml", {
    open(name) {
      value = "";
      if (isItem(name)) items.push((current = new Map()));
    },
    close(name) {
      if (isItem(name)) current = result;
      else current.set(name, value);
    },
    text: (text) => void (value += text),
  });
  return { result, items };
}
