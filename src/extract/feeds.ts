import { resolveUrl } from "../urls/resolve.ts";
import { readTags } from "./tags.ts";
import type { ElementRecord } from "./types.ts";

export type Feed = {
  /** Its entries as the links and images of a page. */
  readonly elements: ElementRecord[];
  /** The HTML of its entries. */
  readonly markup: string[];
  /** The sitemaps that an index lists. */
  readonly sitemaps: string[];
};

const ENTRY = new Set(["item", "entry", "url"]);
const HTML_FIELD = new Set(["description", "content", "content:encoded", "summary"]);

export function isFeed(text: string): boolean {
  return /^\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*|<!DOCTYPE[^>]*>\s*){0,8}<(?:rss|feed|rdf:RDF|urlset|sitemapindex)[\s>]/.test(
    text.slice(0, 2048),
  );
}

/** Reads RSS, Atom and sitemaps, with Media RSS and image entries. */
export function readFeed(xml: string, base: string): Feed {
  const feed: Feed = { elements: [], markup: [], sitemaps: [] };
  const open: string[] = [];
  let text = "";
  // An entry is read as a link around its images.
  let entry = { attrs: {} as Record<string, string>, index: -1 };
  const addImage = (src: string): void => void feed.elements.push({ tag: "img", attrs: { src }, parent: entry.index });
  readTags(
    xml,
    {
      open(name, { url, href, rel, type = "", medium }) {
        // A channel's own <image> has a <url> too.
        const isEntry = ENTRY.has(name) && open.at(-1) !== "image";
        open.push(name);
        text = "";
        if (isEntry) {
          entry = { attrs: {}, index: feed.elements.length };
          feed.elements.push({ tag: "a", attrs: entry.attrs, parent: -1 });
        }
        const isImage =
          type.startsWith("image/") || medium === "image" || (name.startsWith("media:") && !type && !medium);
        const reference = url ?? href;
        if (reference && isImage && name !== "media:player") addImage(reference);
        else if (href && name.endsWith("link") && (rel ?? "alternate") === "alternate") entry.attrs.href ??= href;
      },
      text: (chunk) => void (text += chunk),
      close(name) {
        open.pop();
        const [parent = "", value] = [open.at(-1), text.trim()];
        text = "";
        if (value === "") return;
        if (name === "image:loc") addImage(value);
        else if (name === "loc" && parent === "sitemap") feed.sitemaps.push(...[resolveUrl(value, base) ?? []].flat());
        else if (ENTRY.has(parent) && (name === "loc" || name === "link")) entry.attrs.href ??= value;
        else if (ENTRY.has(parent) && HTML_FIELD.has(name)) feed.markup.push(value);
      },
    },
    true,
  );
  return feed;
}
