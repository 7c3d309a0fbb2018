import { statSync } from "node:fs";
import type { Entry, Held } from "../../collection/entry-types.ts";
import type { DiskPath } from "../../collection/mirror-paths.ts";
import type { Checksum } from "../../extract/listings/checksums.ts";
import { Digests } from "../../net/files/digests.ts";
import { zoneOf } from "../../net/files/freshness.ts";
import type { FileVersion } from "../../net/ranges.ts";

/** Listings show minutes, so a file that was younger than this when we saw it may change without a sign there. */
const SETTLED_MS = 120_000;

/** What the file at `path` is, if there is one that could be the server's. It may be another program's. */
export async function heldAt(
  path: DiskPath,
  { held }: Entry,
  checksum: Checksum | undefined,
  signal: AbortSignal,
): Promise<Omit<Held, "path"> | undefined> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return undefined;
  const { bytes, modified = found.mtimeMs } = held?.version ?? {};
  const isOurs = held && bytes === found.size && Math.abs(modified - found.mtimeMs) < 1000;
  const known = isOurs ? held : { version: { bytes: found.size, modified: found.mtimeMs } };
  if (!checksum || (isOurs && held.checksum === checksum.hex)) return known;
  const digests = new Digests(checksum);
  await digests.updateFrom(path, signal);
  const { sha256, mismatch } = digests.finish();
  return mismatch ? undefined : { ...known, sha256, checksum: checksum.hex };
}

/** What a listing says of a file. While that stays the same, the server need not be asked. */
export function listedAs({ size, modified }: Entry, version: FileVersion): string | undefined {
  if (!size || modified === undefined || version.modified === undefined || Date.now() - version.modified < SETTLED_MS)
    return undefined;
  // A listing may be older than the file that came.
  const agrees =
    Math.abs(size.bytes - (version.bytes ?? 0)) <= size.margin && zoneOf(modified, version.modified) !== undefined;
  return agrees ? `${size.bytes} ${modified}` : undefined;
}
