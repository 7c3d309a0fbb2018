import { createRequire } from "node:module";
import { siteOf } from "../urls/sites.ts";
import type { PlainCookie } from "./types.ts";

// Chromium's limits.
const MAX_PER_DOMAIN = 180;
const MAX_COOKIE_LENGTH = 4096;
const MAX_LIFETIME = 400 * 86_400;
/** Many sites renew a cookie with every response. That is a change only once it adds up to this many seconds. */
const EXPIRY_SLACK = 60;

const LOOPBACK = /^(.+\.)?localhost$|^127\.\d+\.\d+\.\d+$|^\[::1\]$/;

let loaded: typeof import("tough-cookie") | undefined;
/** Loaded with the first cookie, as many crawls never see one. */
function tough(): typeof import("tough-cookie") {
  return (loaded ??= createRequire(import.meta.url)("tough-cookie") as typeof import("tough-cookie"));
}

export type Cookies = Pick<CookieStore, "version" | "list" | "add" | "has" | "headerFor">;
type Entry = { readonly cookie: PlainCookie; readonly announcedExpiry: number };

/** The jar that our own requests and the browser share. It keeps cookies in the browser's form, so none is altered. */
export class CookieStore {
  /** Grows with each real change, so that a holder of a copy knows when to take a new one. */
  version = 0;
  /** By domain as in `PlainCookie`, then by path and name. */
  readonly #domains = new Map<string, Map<string, Entry>>();

  list(): PlainCookie[] {
    const entries = [...this.#domains.values()].flatMap((domain) => [...domain.values()]);
    return entries.map(({ cookie }) => ({ ...cookie })).filter(isLive);
  }

  /** A cookie that has expired removes the one of its name. */
  add(cookies: readonly PlainCookie[]): void {
    for (const { name, value, domain, path, expires, httpOnly, secure, sameSite } of cookies) {
      this.#put({ name, value, domain: domain.toLowerCase(), path, expires, httpOnly, secure, sameSite });
    }
  }

  has(url: URL): boolean {
    return this.#matching(url).length > 0;
  }

  headerFor(url: URL): string | undefined {
    const cookies = this.#matching(url).toSorted((a, b) => b.path.length - a.path.length);
    return cookies.map(({ name, value }) => (name ? `${name}=${value}` : value)).join("; ") || undefined;
  }

  receive(setCookies: readonly string[], url: URL): void {
    for (const line of setCookies) {
      const cookie = parseSetCookie(Buffer.from(line, "latin1").toString(), url);
      if (cookie) this.#put(cookie);
    }
  }

  #put(cookie: PlainCookie): void {
    const key = `${cookie.path}\n${cookie.name}`;
    if (!isLive(cookie)) {
      if (this.#domains.get(cookie.domain)?.delete(key)) this.version++;
      return;
    }
    const entries = this.#domains.getOrInsertComputed(cookie.domain, () => new Map());
    const old = entries.get(key);
    const unchanged = old !== undefined && isAsAnnounced(cookie, old);
    entries.set(key, { cookie, announcedExpiry: unchanged ? old.announcedExpiry : cookie.expires });
    if (!unchanged) this.version++;
    if (entries.size > MAX_PER_DOMAIN) {
      const stale = entries.entries().find(([, entry]) => !isLive(entry.cookie));
      entries.delete(stale?.[0] ?? entries.keys().next().value ?? key);
    }
  }

  #matching(url: URL): PlainCookie[] {
    if (this.#domains.size === 0) return [];
    const labels = url.hostname.split(".");
    const domains = [url.hostname, ...labels.map((_, index) => `.${labels.slice(index).join(".")}`)];
    return domains
      .flatMap((domain) => [...(this.#domains.get(domain)?.values() ?? [])])
      .map(({ cookie }) => cookie)
      .filter((cookie) => isLive(cookie) && (!cookie.secure || isSecure(url)))
      .filter(({ path }) => path === "/" || tough().pathMatch(url.pathname, path));
  }
}

function parseSetCookie(line: string, url: URL): PlainCookie | undefined {
  const parsed = tough().Cookie.parse(line, { loose: true });
  if (!parsed || parsed.key.length + parsed.value.length > MAX_COOKIE_LENGTH) return undefined;
  const { key: name, value, secure, httpOnly } = parsed;
  const domain = domainFor(parsed.cdomain(), url);
  const path = parsed.path ?? tough().defaultPath(url.pathname);
  if (!domain || (secure && !isSecure(url))) return undefined;
  if (/^__(secure|host)-/i.test(name) && !secure) return undefined;
  if (/^__host-/i.test(name) && (domain !== url.hostname || path !== "/")) return undefined;

  const now = new Date();
  const expiry = (parsed.expiryTime(now) ?? Infinity) / 1000;
  const expires = expiry === Infinity ? -1 : Math.max(0, Math.min(expiry, now.getTime() / 1000 + MAX_LIFETIME));
  // Chromium takes None only with Secure.
  const sameSite = parsed.sameSite === "strict" ? "Strict" : parsed.sameSite === "none" && secure ? "None" : "Lax";
  return { name, value, domain, path, expires, httpOnly, secure, sameSite };
}

/** A host may set a cookie for itself and for its parents, as far up as its own site. */
function domainFor(asked: string | undefined, url: URL): string | undefined {
  if (!asked) return url.hostname;
  const within = `.${url.hostname}`.endsWith(`.${asked}`) && asked.length >= siteOf(url).length;
  if (!within) return undefined;
  return /\.[^.]*[a-z][^.]*$/.test(asked) ? `.${asked}` : url.hostname;
}

function isAsAnnounced(cookie: PlainCookie, { cookie: old, announcedExpiry }: Entry): boolean {
  const alike = (["value", "httpOnly", "secure", "sameSite"] as const).every((field) => cookie[field] === old[field]);
  const copyIsLive = isLive({ expires: announcedExpiry });
  return alike && copyIsLive && Math.abs(cookie.expires - announcedExpiry) < EXPIRY_SLACK;
}

export function isLive({ expires }: Pick<PlainCookie, "expires">): boolean {
  return expires === -1 || expires * 1000 > Date.now();
}

function isSecure(url: URL): boolean {
  return url.protocol === "https:" || LOOPBACK.test(url.hostname);
}
