import { get, lock, run, type Steps } from "../../collection/catalog.ts";
import { claimsOn } from "../../collection/claims.ts";
import { closeQueue } from "../../collection/frontier.ts";
import { jobsWhere } from "../../collection/jobs.ts";
import type { Job } from "../../collection/types.ts";
import type { Report } from "../../engine/events.ts";
import type { Connection } from "../database/connection.ts";
import { LOCK } from "../database/locks.ts";
import { AT_LEISURE } from "../database/postgres.ts";
import { giveUpNames } from "../files/names.ts";
import { offersForAll } from "./lanes.ts";
import { SharedLimits } from "./limits.ts";
import type { Queue } from "./queue.ts";
import type { Session } from "./session.ts";
import { closeShift, idsOfShifts } from "./shift-rows.ts";
import { releaseSuspect } from "./suspects.ts";

export type Ending = Pick<Report, "ended" | "limit">;

/** The latest run of a job. Its shifts and its files are those with greater ids than the last of earlier runs. */
export type SharedRun = {
  readonly job: Job;
  readonly seconds: number;
  readonly lastShift: number;
  readonly lastFile: number;
  readonly ending: Ending | undefined;
};

type Row = Omit<SharedRun, "job" | "ending"> & { job: number; ended: Report["ended"] | null; flag: string | null };

/** The run of one job. With none named, the oldest that is under way, or else the latest. */
export function* runOf(id?: number): Steps<SharedRun | undefined> {
  const row = yield* get<Row>(
    `select job, (clock() - began_at) / 1000 as seconds, last_shift as "lastShift", last_file as "lastFile", ended, flag
     from runs where job = coalesce(:id, job) order by case when ended is null then began_at end, began_at desc limit 1`,
    { id },
  );
  if (!row) return undefined;
  const { ended, flag, ...rest } = row;
  const [job] = yield* jobsWhere("id = :id", { id: row.job });
  return { ...rest, job: job!, ending: ended === null ? undefined : { ended, ...(flag !== null && { limit: flag }) } };
}

/** Runs begin and end, and shifts begin, one at a time. */
export function lockRun(job: number): Steps<void> {
  return lock(`select pg_advisory_xact_lock(${LOCK.run}, :job)`, [{ job }]);
}

export function* beginRun(job: number): Steps<void> {
  for (const table of ["runs", "counts", "robots", "suspects"])
    yield* run(`delete from ${table} where job = :job`, { job });
  yield* run(
    `insert into runs values (:job, clock(), nextval(pg_get_serial_sequence('shifts', 'id')),
       nextval(pg_get_serial_sequence('files', 'id')), 0)`,
    { job },
  );
}

/** Closes the job's shifts and empties its queue of turns. The work that is left stays in the catalog. */
export async function dismissAll(job: number, queue: Queue, connection: Connection): Promise<void> {
  for (const shift of await connection.perform(idsOfShifts(job))) await connection.perform(closeShift(shift));
  await queue.dropTurns(job, connection);
}

/** Ends a run for all its workers, unless one of them has. */
export function endRun({ postgres, queue }: Session, shared: SharedRun, ending: Ending): Promise<void> {
  return postgres.transaction(async (connection) => {
    await connection.perform(lockRun(shared.job.id));
    if (await connection.perform(isUnderWay(shared))) await finish(shared.job, ending, queue, connection);
  }, AT_LEISURE);
}

/**
 * What any idle worker does once no turn is left: it looks for work that has none, then for work that was set aside,
 * then lets go the pictures that wait in vain, and if that gives nothing either, ends the run. False while it goes on.
 */
export async function conclude({ postgres, queue }: Session, shared: SharedRun): Promise<boolean> {
  const { job } = shared;
  if (await queue.hasTurns(job.id)) return false;
  return await postgres.transaction(async (connection) => {
    await connection.perform(lockRun(job.id));
    if (!(await connection.perform(isUnderWay(shared)))) return true;
    // Claims with no turn are a dead worker's, and are about to come back.
    if ((await queue.hasTurns(job.id, connection)) || (await connection.perform(hasClaims(job.id)))) return false;
    const limits = new SharedLimits(job);
    await connection.perform(limits.refresh([]));
    let offers = await connection.perform(offersForAll(job, limits));
    while (offers.length === 0 && (await connection.perform(releaseSuspect(job, limits))))
      offers = await connection.perform(offersForAll(job, limits));
    if (offers.length === 0 && !limits.isFull) {
      await connection.perform(claimsOn(job).releaseWaiting());
      offers = await connection.perform(offersForAll(job, limits));
    }
    await queue.offer(job.id, offers, connection);
    if (offers.length > 0) return false;
    const limit = limits.reached;
    await finish(job, limit ? { ended: "limit", limit } : { ended: "finished" }, queue, connection);
    return true;
  }, AT_LEISURE);
}

export function* isUnderWay({ job, lastShift }: SharedRun): Steps<boolean> {
  const sql = "select 1 from runs where job = :job and last_shift = :lastShift and ended is null";
  return (yield* get(sql, { job: job.id, lastShift })) !== undefined;
}

function* hasClaims(job: number): Steps<boolean> {
  const held = (pool: string): string =>
    `exists (select from ${pool} where state = 'active' and holder = any(array(select id from shifts where job = :job)))`;
  return (yield* get(`select 1 where ${held("pages")} or ${held("pictures")}`, { job })) !== undefined;
}

async function finish(job: Job, { ended, limit }: Ending, queue: Queue, connection: Connection): Promise<void> {
  await dismissAll(job.id, queue, connection);
  await connection.perform(
    (function* () {
      yield* closeQueue(job);
      yield* giveUpNames("(select job from pictures where id = picture) = :job", { job: job.id });
      // A limit that held nothing back has ended nothing.
      yield* run(
        `update runs set ended = case when :ended = 'limit' and finished = 1 then 'finished' else :ended end,
           flag = case when finished = 0 then :limit end from jobs where job = :job and jobs.id = job`,
        { job: job.id, ended, limit },
      );
    })(),
  );
}
