import { setMaxListeners } from "node:events";
import { FolderStore } from "../../collection/file-store.ts";
import { holdingsOf } from "../../collection/holdings.ts";
import { inventoryOf } from "../../collection/inventory.ts";
import { jobsWhere } from "../../collection/jobs.ts";
import { openCollection } from "../../collection/open.ts";
import { UsageError } from "../../errors.ts";
import type { Whereabouts } from "../../settings/cluster.ts";
import { inBucket, inFolder } from "./keeping.ts";
import { type Repair, Repairer } from "./repairer.ts";

const FILES_AT_ONCE = 6;

export type VerifyOptions = Whereabouts & {
  /** Fetches missing and changed files again. A changed file is kept, as `<name>.changed.<ext>`. */
  readonly repair?: boolean;
  readonly signal?: AbortSignal;
};

/** `path` is relative to the collection, with forward slashes. */
export type FileFault = Repair & { readonly path: string; readonly url: string };

export type VerifyReport = {
  readonly dir: string;
  /** Whether every file of the catalog is now on the disk as it was saved. Unknown files do not count. */
  readonly ok: boolean;
  readonly checked: number;
  readonly missing: readonly FileFault[];
  readonly changed: readonly FileFault[];
  /** Files that the catalog does not name. They are never touched. */
  readonly unknown: readonly string[];
};

/** Checks every picture and mirrored file of a collection against the catalog. */
export async function verify(options: VerifyOptions): Promise<VerifyReport> {
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  await using collection = await openCollection(options, { writes: options.repair, needsFiles: true });
  const { dir, catalog, local, bucket } = collection;
  if (options.repair && !local && (await collection.isRunning()))
    throw new UsageError("Workers are writing to this collection. Wait for them, or check it without --repair.");
  const jobs = await catalog.look(() => jobsWhere("true"));
  // What a crash left half done needs no download.
  if (options.repair && local && jobs[0]) await new FolderStore(dir, holdingsOf(local, jobs[0])).tidy();
  const hasMirror = jobs.some(({ command }) => command === "mirror");
  const keeping = bucket ? inBucket(bucket) : inFolder(dir, hasMirror);
  await using repairer = options.repair ? new Repairer(collection, keeping, jobs, signal) : undefined;

  const unknown = new Set<string>();
  for await (const path of keeping.paths()) unknown.add(path);
  const faults: Record<"missing" | "changed", FileFault[]> = { missing: [], changed: [] };
  let checked = 0;
  const inventory = inventoryOf(collection);
  const check = async (): Promise<void> => {
    for await (const file of inventory) {
      signal.throwIfAborted();
      checked++;
      unknown.delete(file.path);
      const condition = await keeping.conditionOf(file);
      if (condition === "intact") continue;
      const repair = (await repairer?.repair(file)) ?? { repaired: false };
      faults[condition].push({ path: file.path, url: file.url, ...repair });
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: FILES_AT_ONCE }, check));
  for (const end of ends) if (end.status === "rejected") throw end.reason;

  const [missing, changed] = [inOrder(faults.missing), inOrder(faults.changed)];
  const ok = [...missing, ...changed].every(({ repaired }) => repaired);
  return { dir, ok, checked, missing, changed, unknown: [...unknown].toSorted() };
}

function inOrder(faults: readonly FileFault[]): FileFault[] {
  return faults.toSorted((a, b) => (a.path < b.path ? -1 : 1));
}
