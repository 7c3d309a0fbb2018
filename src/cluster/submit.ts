import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { lock } from "../collection/catalog.ts";
import { openQueue } from "../collection/frontier.ts";
import { jobsWhere, keyOfJob, seedsOf, startJob } from "../collection/jobs.ts";
import type { Job, Target } from "../collection/types.ts";
import { UsageError } from "../errors.ts";
import type { PlainCookie } from "../net/types.ts";
import { isBucket } from "../settings/cluster.ts";
import type { Settings } from "../settings/types.ts";
import { seedPage } from "../strategies/seed-page.ts";
import type { Connection } from "./database/connection.ts";
import { LOCK } from "./database/locks.ts";
import { AT_LEISURE } from "./database/postgres.ts";
import { depotAt, type Home, homeOf, noteHome, refuseIfTaken, requireMark } from "./files/depot.ts";
import { siteOf } from "./files/s3.ts";
import { storeCookies } from "./work/cookies.ts";
import { type Carried, storeCarried } from "./work/inputs.ts";
import { offersForAll } from "./work/lanes.ts";
import { SharedLimits } from "./work/limits.ts";
import { LEASE_SECONDS } from "./work/lease.ts";
import { beginRun, dismissAll, lockRun } from "./work/runs.ts";
import type { Session } from "./work/session.ts";
import { workersAtWork } from "./work/shift-rows.ts";

export type Submission = {
  readonly command: string;
  readonly targets: readonly Target[];
  readonly settings: Settings;
  /** False when `settings.dir` is only the default. */
  readonly namesDir: boolean;
  readonly files: readonly Carried[];
  readonly cookies: readonly PlainCookie[];
};

/** Stores a job and begins a run of it. If workers are at that very job, it is joined as it is. */
export async function submit({ postgres, queue }: Session, submission: Submission): Promise<Job> {
  const { command, targets, files, cookies } = submission;
  const home = await postgres.transaction((connection) => settleHome(connection, submission), AT_LEISURE);
  const settings = JSON.parse(JSON.stringify({ ...submission.settings, dir: home.dir })) as Settings;

  return await postgres.transaction(async (connection) => {
    await connection.perform(lockCollection());
    const [stored] = await connection.perform(jobsWhere("key = :key", { key: keyOfJob(command, targets) }));
    if (stored) {
      await connection.perform(lockRun(stored.id));
      const workers = await connection.perform(workersAtWork(stored.id));
      const isLive = workers.some(({ silentFor }) => silentFor < LEASE_SECONDS);
      if (isLive && isDeepStrictEqual(stored.settings, settings)) return stored;
      if (isLive) {
        throw new UsageError(
          `Workers are at this job with other settings. Join them with bowerbird worker, or stop them all to change it.`,
        );
      }
    }
    const job = await connection.perform(startJob(command, targets, settings));
    await queue.addQueueFor(job.id);
    await dismissAll(job.id, queue, connection);
    await connection.perform(beginRun(job.id));
    await connection.perform(storeCarried(job.id, files));
    await connection.perform(storeCookies(job.id, cookies));
    await connection.perform(openQueue(job, await connection.perform(seedsOf(job)), seedPage));
    await queue.offer(job.id, await connection.perform(offersForAll(job, new SharedLimits(job))), connection);
    return job;
  }, AT_LEISURE);
}

/** A database holds one collection, and its first job says where the files go. */
async function settleHome(connection: Connection, { settings, namesDir }: Submission): Promise<Home> {
  await connection.perform(lockCollection());
  const known = await connection.perform(homeOf());
  if (known) {
    await requireMark(depotAt(known, namesDir ? settings.dir : undefined), known);
    return known;
  }
  const { dir } = settings;
  const home = { dir, mark: randomUUID(), ...(isBucket(dir) ? siteOf() : { endpoint: null, region: null }) };
  const depot = depotAt(home);
  await refuseIfTaken(depot);
  await connection.perform(noteHome(home));
  await depot.writeMark(home.mark);
  return home;
}

function lockCollection() {
  return lock(`select pg_advisory_xact_lock(${LOCK.collection}, 0)`, [{}]);
}
