import { utimesSync } from "node:fs";
import { failedBy } from "../../net/files/failed.ts";
import { zoneOf } from "../../net/files/freshness.ts";
import type { MirrorContext } from "./context.ts";

/** For markers and dates, which are not worth a run. A folder that takes no file is reported with that file. */
export function ignoringDiskFaults(work: () => void): void {
  try {
    work();
  } catch (error) {
    failedBy(error);
  }
}

/** Comes last, as every file that is written changes its directory's date. */
export async function dateDirectories({ entries, paths }: MirrorContext): Promise<void> {
  const samples = await entries.dateSamples();
  const zones = new Map(samples.map(({ origin, listed, actual }) => [origin, zoneOf(listed, actual)]));
  for (const { url, origin, modified } of entries.datedDirectories()) {
    const folder = new URL(url.replace(/\/?$/, "/"));
    const date = new Date(modified - (zones.get(origin) ?? 0));
    ignoringDiskFaults(() => utimesSync(paths.folderOf(folder), new Date(), date));
  }
}
