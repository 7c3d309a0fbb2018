import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLUSTER_MARK, STATE_FOLDER } from "../../collection/database.ts";
import type { Shelf } from "../../collection/stored-path.ts";
import { get, run, type Steps } from "../../collection/catalog.ts";
import { UsageError } from "../../errors.ts";
import type { Source } from "../../images/types.ts";
import { isBucket } from "../../settings/cluster.ts";
import { SharedDisk } from "./disk.ts";
import { type Patience, S3Bucket } from "./s3.ts";

/** Where all workers put their files: a shared disk, or a bucket. */
export type Depot = Shelf & {
  readonly dir: string;
  /** The path that a file which wants this one can have. */
  prepare(path: string): string;
  /** Undefined if nothing is there. It need not be a hash for what we did not write. */
  hashAt(path: string): Promise<string | undefined>;
  /** Writes a file whole or not at all. A disk leaves one that is there already. */
  put(path: string, source: Source, sha256: string, modified: Date | undefined): Promise<void>;
  remove(path: string): Promise<void>;
  readMark(): Promise<string | undefined>;
  writeMark(mark: string): Promise<void>;
};

export type Home = { dir: string; mark: string; endpoint: string | null; region: string | null };

export function homeOf(): Steps<Home | undefined> {
  return get<Home>("select dir, mark, endpoint, region from home");
}

export function noteHome(home: Home): Steps<number> {
  return run("insert into home values (:dir, :mark, :endpoint, :region)", home);
}

export function depotAt(home: Home, dir = home.dir, patience?: Patience): Depot {
  return isBucket(dir) ? new S3Bucket(dir, home, patience) : new SharedDisk(dir);
}

/** Without this, a worker that lacks the shared disk would fill a folder of its own. */
export async function requireMark(depot: Depot, home: Home): Promise<void> {
  if ((await depot.readMark()) === home.mark) return;
  const remedy = isBucket(home.dir)
    ? "Check the AWS variables, and name no other place."
    : "Mount that disk, or name its path on this machine.";
  const where = depot.dir === home.dir ? "which this machine does not see" : `and ${depot.dir} is another place`;
  throw new UsageError(`This cluster keeps its files in ${home.dir}, ${where}. ${remedy}`);
}

export async function refuseIfTaken(depot: Depot): Promise<void> {
  if (existsSync(join(depot.dir, STATE_FOLDER, "catalog.sqlite")))
    throw new UsageError(`${depot.dir} holds the collection of a single machine. Give the cluster another --dir.`);
  if ((await depot.readMark()) === undefined) return;
  throw new UsageError(
    `${depot.dir} holds another cluster's files. Choose another --dir, or if that cluster is gone, delete ${CLUSTER_MARK} there.`,
  );
}
