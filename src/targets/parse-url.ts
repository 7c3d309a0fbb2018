import { createRequire } from "node:module";
import type * as Tldts from "tldts";
import { UsageError } from "../errors.ts";
import { quote } from "../settings/wording.ts";

const SCHEME = /^([a-z][a-z\d+.-]*):\/\//i;

export function hasScheme(text: string): boolean {
  return SCHEME.test(text);
}

/** A target as a message may show it. A bad URL cannot be parsed, so everything up to the last `@` goes. */
export function shown(text: string): string {
  return quote(text.replace(/^([a-z][a-z\d+.-]*:\/\/)?.*@/is, "$1…@"));
}

/** Undefined when the text does not look like a URL at all. Throws when it does, but is not one that we can crawl. */
export function parseUrl(text: string): URL | undefined {
  const scheme = SCHEME.exec(text)?.[1];
  if (scheme === undefined) return guessUrl(text);
  if (!/^https?$/i.test(scheme)) {
    throw new UsageError(`${shown(text)} is not a web address. Start it with http:// or https://.`);
  }
  const url = URL.parse(text);
  // `https://https://example.com` parses, as a host named "https".
  if (!url || /^https?$/.test(url.hostname)) {
    throw new UsageError(`${shown(text)} is not a valid URL. Check its host and port.`);
  }
  return url;
}

function guessUrl(text: string): URL | undefined {
  const url = /^([./\\~]|mailto:)/i.test(text) ? null : URL.parse(`https://${text}`);
  // A user name with no password is an e-mail address.
  if (!url || (url.username && !url.password)) return undefined;
  const { hostname } = url;
  // URL also reads "10" as an address, so look for one in what was typed.
  const isAddress = hostname.startsWith("[") || (/^[\d.]+$/.test(hostname) && text.includes(hostname));
  if (isAddress || hostname === "localhost" || hostname.endsWith(".localhost")) return new URL(`http://${text}`);

  // The list of suffixes takes a while to load, and most targets come with a scheme.
  tldts ??= createRequire(import.meta.url)("tldts") as typeof Tldts;
  const { isIcann, domain } = tldts.parse(hostname);
  return isIcann && domain ? url : undefined;
}

let tldts: typeof Tldts | undefined;
