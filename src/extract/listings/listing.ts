import { readHtmlListing } from "./html.ts";
import { readJsonListing } from "./json.ts";
import { readS3Listing } from "./s3.ts";
import type { Listing } from "./types.ts";

/** What lies below `page`, which is the address after redirects. The text decides the format. */
export function readListing(page: URL, text: string): Listing {
  const body = text.trimStart();
  if (/^(<\?xml[^>]*>\s*)?<ListBucketResult[\s>]/.test(body.slice(0, 500))) return readS3Listing(page, body);
  return (body.startsWith("[") ? readJsonListing(page, body) : undefined) ?? readHtmlListing(page, body);
}
