import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { Database, requireCollection } from "../../collection/database.ts";
import { FileStore } from "../../collection/file-store.ts";
import { holdingsOf } from "../../collection/holdings.ts";
import { inventoryOf, jobsById } from "../../collection/inventory.ts";
import { conditionOf, pathsIn, placeOf } from "./inspect.ts";
import { type Repair, Repairer } from "./repairer.ts";

const FILES_AT_ONCE = 6;

export type VerifyOptions = {
  readonly dir: string;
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

/** Checks every picture and mirrored file in `dir` against the catalog. */
export async function verify(options: VerifyOptions): Promise<VerifyReport> {
  const dir = resolve(options.dir);
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  requireCollection(dir);
  using db = options.repair ? Database.forWriting(dir) : Database.forReading(dir);
  const jobs = jobsById(db);
  const [anyJob] = jobs.values();
  // What a crash left half done needs no download.
  if (options.repair && anyJob) await new FileStore(dir, holdingsOf(db, anyJob)).tidy();
  await using repairer = options.repair ? new Repairer(dir, db, jobs, signal) : undefined;

  const hasMirror = jobs.values().some(({ command }) => command === "mirror");
  const unknown = new Set<string>();
  for await (const path of pathsIn(dir, hasMirror)) unknown.add(path);
  const faults: Record<"missing" | "changed", FileFault[]> = { missing: [], changed: [] };
  let checked = 0;
  const inventory = inventoryOf(db);
  const check = async (): Promise<void> => {
    for (const file of inventory) {
      signal.throwIfAborted();
      checked++;
      unknown.delete(file.path);
      const place = placeOf(dir, file);
      const condition = await conditionOf(place, file);
      if (condition === "intact") continue;
      const repair = (await repairer?.repair(file, place)) ?? { repaired: false };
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
