import { createRequire } from "node:module";

// Importing it would have Node scan the whole suffix list for export names.
const { getDomain } = createRequire(import.meta.url)("tldts") as typeof import("tldts");

/** The registrable domain, where `a.blogspot.com` is a site of its own. An IP address or a bare name is its own site. */
export function siteOf(url: URL): string {
  return getDomain(url.hostname, { allowPrivateDomains: true }) ?? url.hostname;
}
