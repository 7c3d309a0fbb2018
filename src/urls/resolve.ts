import { createRequire } from "node:module";
import type * as Whatwg from "@exodus/bytes/whatwg.js";

const MAX_URL_LENGTH = 8192;
/** Shorter inline images are spacers and stubs. */
const MIN_DATA_URL_LENGTH = 160;

/** The absolute http or https URL that a browser would ask for, given the page's text encoding. */
export function resolveUrl(reference: string, base: string, encoding = "utf-8"): string | undefined {
  if (reference.length > MAX_URL_LENGTH) return undefined;
  const url = URL.parse(encodeQuery(reference, encoding), base);
  return url && (url.protocol === "http:" || url.protocol === "https:") ? url.href : undefined;
}

/** As `resolveUrl`, less the fragment, but inline images pass too. */
export function resolveImageUrl(reference: string, base: string, encoding?: string): string | undefined {
  const text = trimmed(reference);
  if (text === "" || text.startsWith("#")) return undefined;
  if (text.startsWith("data:")) return text.length >= MIN_DATA_URL_LENGTH ? text : undefined;
  return text.startsWith("blob:") ? text : resolveUrl(text, base, encoding)?.split("#", 1)[0];
}

/** As a browser trims: a no-break space is part of a URL. */
export function trimmed(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

function encodeQuery(reference: string, encoding: string): string {
  if (/^utf-/i.test(encoding) || /^[\0-\x7f]*$/.test(reference)) return reference;
  const load = createRequire(import.meta.url);
  load("@exodus/bytes/encoding.js");
  const { percentEncodeAfterEncoding } = load("@exodus/bytes/whatwg.js") as typeof Whatwg;
  return reference.replace(/^([^?#]*\?)([^#]*)/, (_, path: string, query: string) => {
    return path + percentEncodeAfterEncoding(encoding, query, ` "#'<>`);
  });
}
