import { comparablePath, folderOf } from "./addresses.ts";
import { exactSize, readColumns, zonedTime } from "./columns.ts";
import { walkTags } from "./tags.ts";
import type { Listing, ListingEntry } from "./types.ts";

type Row = { hrefs: string[]; text: string; size?: ListingEntry["size"]; modified?: number };

const ROW_BREAKS = new Set(["tr", "br", "li", "hr", "p", "pre", "table"]);
const INDEX_TITLE = /^\s*(Index of |Directory listing for |\S+ - \/|\/)/;
/** Caddy's title is just the name of the directory. */
const CADDY_FOOTER = 'href="https://caddyserver.com"';
const SORT_QUERY = /^\?(?:(?:[CNMSDOFVP]|sort|order|layout)=\w*[;&]?)*$/;

/** Every server's index is rows of one link, with the date and size somewhere beside it. */
export function readHtmlListing(page: URL, html: string): Listing {
  const { rows, title, base, nextHref } = readRows(html);
  const baseUrl = (base && URL.parse(base, page.href)?.href) || page.href;
  const folder = comparablePath(folderOf(page).pathname);
  const self = comparablePath(page.pathname);
  const entries = new Map<string, ListingEntry>();

  for (const row of rows) {
    const below = new Map<string, URL>();
    for (const href of row.hrefs) {
      const url = URL.parse(href, baseUrl);
      if (url?.origin !== page.origin) continue;
      const path = comparablePath(url.pathname);
      if (!path.startsWith(folder) || path === self || /^\/*$/.test(path.slice(folder.length))) continue;
      url.hash = url.username = url.password = "";
      // Apache hands its sort order down to subdirectories.
      if (path.endsWith("/") && SORT_QUERY.test(url.search || "?")) url.search = "";
      below.set(path + url.search, url);
    }
    const columns = below.size === 1 ? readColumns(row.text) : undefined;
    for (const [key, url] of below) {
      const kind = url.pathname.endsWith("/") ? "directory" : "file";
      const size = columns && kind === "file" ? (row.size ?? columns.size) : undefined;
      const modified = columns && (row.modified ?? columns.modified);
      if (entries.get(key)?.modified === undefined) entries.set(key, { url: url.href, kind, size, modified });
    }
  }

  const next = nextHref === undefined ? null : URL.parse(nextHref, baseUrl);
  const goesOn = next?.origin === page.origin && next.pathname === page.pathname && next.search !== page.search;
  const format = INDEX_TITLE.test(title) || html.includes(CADDY_FOOTER) ? "index" : "links";
  return { format, entries: [...entries.values()], next: goesOn ? next.href : undefined };
}

function readRows(html: string) {
  const found: { rows: Row[]; title: string; base?: string; nextHref?: string } = { rows: [], title: "" };
  const inside = { a: false, pre: false, title: false };
  let row: Row = { hrefs: [], text: "" };
  const endRow = () => {
    if (row.hrefs.length > 0) found.rows.push(row);
    row = { hrefs: [], text: "" };
  };
  const cross = (name: string, entering: boolean) => {
    if (name === "a" || name === "pre" || name === "title") inside[name] = entering;
    if (ROW_BREAKS.has(name)) endRow();
    else row.text += " ";
  };
  walkTags(html, "html", {
    open(name, attributes) {
      cross(name, true);
      const href = attributes.get("href");
      if (name === "a" && href !== undefined) row.hrefs.push(href);
      if (name === "base") found.base ??= href;
      if (attributes.get("rel") === "next") found.nextHref ??= href;
      // Caddy keeps the exact values in attributes.
      if (name === "td") row.size ??= exactSize(attributes.get("data-size") ?? attributes.get("data-order"));
      if (name === "time") row.modified ??= zonedTime(attributes.get("datetime"));
    },
    close: (name) => cross(name, false),
    text(text) {
      if (inside.title) found.title += text;
      // A file's name may look like a date.
      if (inside.a) return;
      for (const [index, line] of (inside.pre ? text.split("\n") : [text]).entries()) {
        if (index > 0) endRow();
        row.text += line;
      }
    },
  });
  endRow();
  return found;
}
