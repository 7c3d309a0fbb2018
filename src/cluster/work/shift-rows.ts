import { all, get, lock, run, type Steps } from "../../collection/catalog.ts";
import { jobsWhere } from "../../collection/jobs.ts";
import type { WorkerStatus } from "../../collection/records.ts";
import type { Job, Lane, Woken } from "../../collection/types.ts";
import { LOCK } from "../database/locks.ts";
import { SharedLimits } from "./limits.ts";
import type { Pulse } from "./pulse.ts";
import { blame } from "./suspects.ts";

export function* addShift(job: number, worker: string): Steps<number> {
  const sql = "insert into shifts (job, worker, seen_at) values (:job, :worker, clock()) returning id";
  return (yield* get<{ id: number }>(sql, { job, worker }))!.id;
}

export function notePulse(shift: number, pulse: Pulse): Steps<number> {
  return run(
    `update shifts set seen_at = clock(), hosts = :hosts, pages = :pages, saved = :saved,
       page_rate = :pagesPerSecond, picture_rate = :picturesPerSecond where id = :shift`,
    { ...pulse, shift },
  );
}

export function workersAtWork(job?: number): Steps<WorkerStatus[]> {
  return all<WorkerStatus>(
    `select worker as name, hosts, pages, saved, page_rate as "pagesPerSecond", picture_rate as "picturesPerSecond",
       round(greatest(0, clock() - seen_at) / 1000) as "silentFor"
     from shifts where is_open and job = coalesce(:job, job) order by id`,
    { job },
  );
}

export function* idsOfShifts(job?: number): Steps<number[]> {
  const rows = yield* all<{ id: number }>("select id from shifts where job = coalesce(:job, job) order by id", { job });
  return rows.map(({ id }) => id);
}

/** Ends any transaction of the shift's that is still open. No timeout ends one that stopped in mid-message. */
export function cutOffShift(shift: number): Steps<number> {
  return run(
    `select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
     where locktype = 'advisory' and mode = 'ShareLock' and classid = ${LOCK.shift} and objid = :shift
       and datname = current_database() and usename = current_user`,
    { shift },
  );
}

/**
 * After this, no write of the shift's is taken. Its claims go back, but it keeps its slots, which it may be using.
 * `hasFallen` says that it crashed or stalled, which one of those claims may have caused.
 */
export function* closeShift(
  shift: number,
  hasFallen = false,
): Steps<{ job: Job; woken: Woken; failed: string[] } | undefined> {
  yield* lock(`select pg_advisory_xact_lock(${LOCK.shift}, :shift)`, [{ shift }]);
  const row = yield* get<{ job: number }>("update shifts set is_open = false where id = :shift returning job", {
    shift,
  });
  const [job] = row ? yield* jobsWhere("id = :job", row) : [];
  if (!job) return undefined;
  const failed = hasFallen ? yield* blame(job, shift) : [];
  return { job, failed, woken: yield* putBackClaims(job, shift) };
}

export function* removeShift(shift: number): Steps<void> {
  yield* run("delete from shares where shift = :shift", { shift });
  yield* run("delete from shifts where id = :shift", { shift });
}

export function* putBackClaims(job: Job, shift: number): Steps<Woken> {
  const putBack = (pool: string): Steps<Lane[]> =>
    all(`update ${pool} set state = 'pending' where state = 'active' and holder = :shift returning seed, origin`, {
      shift,
    });
  const woken = { pages: yield* putBack("pages"), pictures: yield* putBack("pictures") };
  const limits = new SharedLimits(job);
  for (const { seed } of woken.pages) yield* limits.count(seed, { visits: -1 });
  return woken;
}
