import { resolve } from "node:path";
import type { Source } from "../images/types.ts";
import type { PlainCookie } from "../net/types.ts";
import { checkWhereabouts, type Whereabouts } from "../settings/cluster.ts";
import type { Catalog } from "./catalog.ts";
import { Database, hasWriter, requireCollection } from "./database.ts";
import type { WorkerStatus } from "./records.ts";
import { folderShelf, type Shelf } from "./stored-path.ts";
import type { Job } from "./types.ts";

/** A collection's folder, or the URL of its cluster's database. */
export type Place = string | Whereabouts;

/** Files in object storage. */
export type Bucket = Shelf & {
  paths(): AsyncIterable<string>;
  has(path: string): Promise<boolean>;
  put(path: string, source: Source, sha256: string, modified: Date | undefined): Promise<void>;
  move(from: string, to: string): Promise<void>;
};

/** A collection as its readers see it, wherever it is kept. */
export type Collection = AsyncDisposable & {
  /** Absolute, or an s3:// address. */
  readonly dir: string;
  readonly catalog: Catalog;
  readonly shelf: Shelf;
  isRunning(): Promise<boolean>;
  /** The catalog of one machine, which alone can hold a mirror. */
  readonly local?: Database;
  readonly bucket?: Bucket;
  readonly cluster?: {
    workers(): Promise<WorkerStatus[]>;
    /** The job with copies of the files that its settings name, and its cookies. */
    unpack(job: Job): Promise<AsyncDisposable & { job: Job; cookies: PlainCookie[] }>;
  };
};

/** Halves the time of a scan of a large table. Exports go without, as it counts towards their memory. */
const MAP_INTO_MEMORY = "pragma mmap_size = 2000000000";

/** Only one that `needsFiles` has a shelf that works everywhere. */
type Purpose = { readonly scans?: boolean; readonly writes?: boolean; readonly needsFiles?: boolean };

export async function openCollection(
  place: Place,
  { scans, writes, needsFiles = false }: Purpose = {},
): Promise<Collection> {
  const { dir, cluster } = checkWhereabouts(typeof place === "string" ? { dir: place } : place);
  if (cluster !== undefined)
    return await (await import("../cluster/collection.ts")).openShared(cluster, dir, needsFiles);
  requireCollection(dir);
  const local = writes ? Database.forWriting(dir) : Database.forReading(dir);
  if (scans) local.get(MAP_INTO_MEMORY);
  return {
    dir: resolve(dir),
    catalog: local,
    local,
    shelf: folderShelf(resolve(dir)),
    isRunning: () => Promise.try(hasWriter, dir),
    [Symbol.asyncDispose]: () => Promise.try(() => local[Symbol.dispose]()),
  };
}
