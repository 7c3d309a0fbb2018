import { hash } from "node:crypto";
import { comparablePath, folderOf } from "./addresses.ts";
import type { Listing } from "./types.ts";

/** The same for two directories that list the same names, sizes and dates. */
export function fingerprintOf(page: URL, { entries }: Listing): string {
  const depth = folderOf(page).href.split("/").length - 1;
  const lines = entries.map(
    ({ url, size, modified }) => `${comparablePath(url.split("/").slice(depth).join("/"))} ${size?.bytes} ${modified}`,
  );
  return hash("sha256", lines.sort().join("\n"), "base64url").slice(0, 16);
}

/**
 * Whether a directory is one of those above it again, as a link to "." or ".." makes it. `ancestors` holds their
 * fingerprints. Names alone can repeat by chance, as in `src/src/`, so without a dated file it takes two repeats.
 */
export function containsItself(page: URL, listing: Listing, ancestors: readonly string[]): boolean {
  const fingerprint = fingerprintOf(page, listing);
  const isTelling = listing.entries.some(({ size, modified }) => size && modified !== undefined);
  return ancestors.filter((ancestor) => ancestor === fingerprint).length >= (isTelling ? 1 : 2);
}
