import type { Collection } from "../collection/open.ts";
import { UsageError } from "../errors.ts";
import { isBucket } from "../settings/cluster.ts";
import { cannotUse, labelOf } from "./database/errors.ts";
import { Postgres } from "./database/postgres.ts";
import { hasCatalog } from "./database/schema.ts";
import { type Depot, depotAt, homeOf, requireMark } from "./files/depot.ts";
import type { S3Bucket } from "./files/s3.ts";
import { scratchFolder } from "./files/scratch.ts";
import { cookiesSince } from "./work/cookies.ts";
import { withCopies } from "./work/inputs.ts";
import { LEASE_SECONDS } from "./work/lease.ts";
import { workersAtWork } from "./work/shift-rows.ts";

/** A cluster's collection, for its readers. Those that read only the catalog need no way to the files. */
export async function openShared(url: string, given: string | undefined, needsFiles: boolean): Promise<Collection> {
  await using undo = new AsyncDisposableStack();
  const postgres = undo.use(new Postgres(url, "reader"));
  const catalog = postgres.catalog();
  const home = await hasCatalog(postgres, labelOf(url))
    .then((isThere) => (isThere ? catalog.look(homeOf) : undefined))
    .catch((error: unknown) => Promise.reject(cannotUse(url, error)));
  if (!home)
    throw new UsageError(`There is no collection in ${labelOf(url)}. Start one with bowerbird crawl --cluster.`);
  const dir = given ?? home.dir;
  let depot: Depot | undefined;
  if (needsFiles) await requireMark((depot = depotAt(home, dir)), home);
  const workers = () => catalog.look(() => workersAtWork());
  undo.move();
  return {
    dir,
    catalog,
    shelf: { find: (path) => depot!.find(path) },
    ...(depot && isBucket(dir) && { bucket: depot as S3Bucket }),
    isRunning: async () => (await workers()).some(({ silentFor }) => silentFor < LEASE_SECONDS),
    cluster: {
      workers,
      async unpack(job) {
        const cookies = (await catalog.look(() => cookiesSince(job.id, 0))).map(({ cookie }) => cookie);
        const scratch = await scratchFolder();
        return { ...scratch, job: await withCopies(catalog, job, scratch.path), cookies };
      },
    },
    [Symbol.asyncDispose]: () => postgres[Symbol.asyncDispose](),
  };
}
