import { siteOf } from "./sites.ts";
import type { Settings } from "../settings/types.ts";

export type Scope = {
  readonly description: string;
  /** `pages` says that the link is marked as pagination. */
  covers(url: URL, pages: boolean): boolean;
};

const PAGE_PARAMETER = /^(?:page|paged?|pg|pagenum(?:ber)?|page_?no|start|offset|seite|pagina|cursor|after|before)$/i;
const PAGE_SUFFIX = /(?:[/_-](?:page|seite|pagina|p)[/_-]?\d+)\/?$/i;
const INDEX_FILE = /\/(?:index|default)\.[a-z]{3,5}$/i;

/** What `seed` covers. `landing` is where it redirected to, once that is known. */
export function scopeOf(kind: Settings["scope"], seed: URL, landing: URL = seed): Scope {
  if (kind === "any") return { description: "any host", covers: () => true };
  if (kind === "domain") {
    const sites = [siteOf(seed), siteOf(landing)];
    return { description: `${sites[0]} and its subdomains`, covers: (url) => sites.includes(siteOf(url)) };
  }
  const hosts = [hostOf(seed), hostOf(landing)];
  if (kind === "host" || isBareHost(seed)) {
    return { description: `all of ${seed.host}`, covers: (url) => hosts.includes(hostOf(url)) };
  }
  const parts = [partOf(seed), partOf(landing)];
  return {
    description: `${seed.host}${seed.pathname}${seed.search}${routeOf(seed)}, what lies below it, and its pagination`,
    covers: (url, pages) => hosts.includes(hostOf(url)) && parts.some((covers) => covers(url, pages)),
  };
}

/** Whether `url` is another page of the listing at `listing`, by a link that is marked as pagination. */
export function continues(listing: URL, url: URL): boolean {
  return hostOf(url) === hostOf(listing) && partOf(listing)(url, true);
}

function hostOf(url: URL): string {
  return url.host.replace(/^www\./, "");
}

function routeOf(url: URL): string {
  return /^#[/!]./.test(url.hash) ? url.hash : "";
}

function isBareHost(url: URL): boolean {
  return url.pathname.replace(INDEX_FILE, "/") === "/" && url.search === "" && routeOf(url) === "";
}

function partOf(seed: URL): (url: URL, pages: boolean) => boolean {
  const stem = stemOf(seed.pathname);
  const route = stemOf(routeOf(seed).split("?", 1)[0]!);
  const required = [...seed.searchParams].filter(([name]) => !PAGE_PARAMETER.test(name) && !name.startsWith("utm_"));
  return (url, pages) => {
    const path = stemOf(url.pathname);
    if (route && !isWithin(stemOf(url.hash.split("?", 1)[0]!), route)) return false;
    const given = new Set(required.length > 0 ? Array.from(url.searchParams, spelling) : []);
    const keepsQuery = required.every((parameter) => given.has(spelling(parameter)));
    if (path === stem) return keepsQuery;
    // A query on a site's front script, as in /?album=3, names one page and not the whole site.
    if (isWithin(path, stem)) return stem !== "" || keepsQuery;
    return pages && keepsQuery && isNumberedPage(path, stem);
  };
}

function spelling(parameter: [name: string, value: string]): string {
  return JSON.stringify(parameter);
}

function stemOf(path: string): string {
  return path
    .replace(INDEX_FILE, "")
    .replace(/\.html?$/i, "")
    .replace(PAGE_SUFFIX, "")
    .replace(/\/$/, "");
}

function isWithin(path: string, stem: string): boolean {
  return path === stem || path.startsWith(`${stem}/`);
}

/** trip-2 after trip. Not album-4 after album-3, which is as likely to be another album. */
function isNumberedPage(path: string, stem: string): boolean {
  return path.startsWith(stem) && (/\d$/.test(stem) ? /^[_,.-]\d+$/ : /^[_,.-]?\d+$/).test(path.slice(stem.length));
}
