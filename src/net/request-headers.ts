import type { Settings } from "../settings/types.ts";
import type { CookieStore } from "./cookies.ts";
import type { Hop } from "./redirects.ts";
import { siteOf } from "../urls/sites.ts";
import type { NetRequest } from "./types.ts";
import { ACCEPT_ENCODING } from "./unpack.ts";

const ACCEPT = {
  page: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
  image: "image/png,image/jpeg,image/gif,image/svg+xml,image/*;q=0.8,*/*;q=0.5",
  subresource: "*/*",
  file: "*/*",
} as const;
/** A server that sees one of these in Accept may answer with a recoded copy instead of the original. */
const RECODED = /image\/(webp|avif|jxl)/i;

/** These describe one connection rather than the request, and undici writes its own. */
export const HOP_BY_HOP: ReadonlySet<string> = new Set([
  "connection",
  "content-length",
  "expect",
  "keep-alive",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
]);

type Sources = { readonly job: Settings; readonly host: Settings; readonly cookies: CookieStore };

export function requestHeaders(request: NetRequest, hop: Hop, { job, host, cookies }: Sources): Record<string, string> {
  const { url } = hop;
  const { kind, access } = request;
  const headers: Record<string, string> = {
    accept: ACCEPT[kind],
    "accept-encoding": kind === "file" ? "identity" : ACCEPT_ENCODING,
  };
  const set = (name: string, value: string | undefined) => {
    if (value !== undefined && !HOP_BY_HOP.has(name)) headers[name] = asBytes(value);
  };

  for (const [name, value] of Object.entries(hop.headers)) {
    if (name !== "host" && name !== "referer") set(name, name === "accept" ? withoutRecoded(value) : value);
  }
  set("user-agent", host.userAgent);
  set("referer", hop.referer);
  if (kind !== "subresource" && !headers.cookie) set("cookie", cookies.headerFor(url));
  if (access.authorization && !headers.authorization && URL.parse(access.target)?.origin === url.origin) {
    set("authorization", access.authorization);
  }

  const forTarget = job.header.length > 0 && isOnSiteOf(access.target, url) ? job.header : [];
  // A host's section in the config file names its host, whatever the target was.
  const forHost = host.header === job.header ? [] : host.header;
  for (const line of [...forTarget, ...forHost]) {
    const colon = line.indexOf(":");
    const name = line.slice(0, colon).trim().toLowerCase();
    const value = line.slice(colon + 1).trim();
    if (name === "cookie" && headers.cookie) headers.cookie = mergeCookies(asBytes(value), headers.cookie);
    else set(name, value);
  }
  return headers;
}

/** What was meant for an https site is never sent in the clear. */
function isOnSiteOf(target: string, url: URL): boolean {
  const named = URL.parse(target);
  if (!named || (named.protocol === "https:" && url.protocol === "http:")) return false;
  return named.hostname === url.hostname || siteOf(named) === siteOf(url);
}

function withoutRecoded(accept: string): string {
  if (!RECODED.test(accept)) return accept;
  const kept = accept.split(",").filter((type) => !RECODED.test(type));
  return kept.join(",") || ACCEPT.image;
}

/** Of two cookies with one name, the user's is sent: a site hands an anonymous session to whoever seems to lack one. */
function mergeCookies(given: string, stored: string): string {
  const nameOf = (pair: string) => pair.split("=", 1)[0]?.trim();
  const names = new Set(given.split(";").map(nameOf));
  return [given, ...stored.split("; ").filter((pair) => !names.has(nameOf(pair)))].join("; ");
}

/** undici writes each character as one byte, so text beyond ASCII is spelled out as UTF-8. */
function asBytes(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? Buffer.from(text).toString("latin1") : text;
}
