import type { ReasonCounts } from "../reasons.ts";
import { all, bound, type Catalog, get, getEach, run, type Steps } from "./catalog.ts";
import { claimsOn, woken } from "./claims.ts";
import { addPageRows, keyOfPage, pageRow } from "./page-rows.ts";
import type { ClaimedPage, Frontier, Job, Lane, NewPage, Remainder, Seed, Woken } from "./types.ts";

const BACKLOG = 1000;
const SEEDS_AT_ONCE = 500;
const POOLS = ["pages", "pictures"];

const roundOf = ({ id, round }: Job) => ({ job: id, round });

export function frontierOf(catalog: Catalog, job: Job): Frontier {
  return { ...bound(catalog.look, questionsOn(job)), ...bound(catalog.changeSoon, claimsOn(job)) };
}

function questionsOn(job: Job) {
  return {
    *hasPage({ seed, origin }: Lane): Steps<boolean> {
      const sql = "select 1 from pages where state = 'pending' and seed = :seed and origin = :origin limit 1";
      return (yield* get(sql, { seed, origin })) !== undefined;
    },

    *hasBacklog(seed: number): Steps<boolean> {
      const sql = `select 1 from pictures where state = 'pending' and seed = :seed limit 1 offset ${BACKLOG}`;
      return (yield* get(sql, { seed })) !== undefined;
    },

    *countPages(): Steps<{ read: number; total: number }> {
      return (yield* get(
        `select count(*) filter (where state not in ('pending', 'active')) as read, count(*) as total from pages
         where job = :job and round = :round and state <> 'left' and detail is distinct from 'landing'`,
        roundOf(job),
      ))!;
    },

    *rolesOf(urls: readonly string[]): Steps<(string | undefined)[]> {
      const rows = yield* getEach<{ role: string }>(
        "select role from pages where job = :job and key = :key and round = :round and state <> 'left'",
        urls.map((url) => ({ ...roundOf(job), key: keyOfPage(url) })),
      );
      return rows.map((row) => row?.role);
    },

    *nestingOf({ id }: ClaimedPage): Steps<number> {
      return (yield* get<{ n: number }>(
        `with recursive above (id) as (select cast(:id as bigint) union select via from pages join above using (id) where role = 'list')
         select count(*) as n from pages join above using (id) where role = 'list'`,
        { id },
      ))!.n;
    },
  };
}

/** Puts back the work that an earlier run left or failed at, and queues the page that `start` gives for each seed. */
export function* openQueue(job: Job, seeds: readonly Seed[], start: (seed: Seed) => NewPage): Steps<void> {
  yield* putBack(job, "'active', 'failed'");
  // What an earlier round left undone is queued again only if this one comes to it.
  yield* run(
    "update pages set state = 'left', reason = null where job = :job and round < :round and state in ('pending', 'active')",
    roundOf(job),
  );
  yield* run(
    "update pictures set state = 'skipped' where job = :job and round < :round and state in ('pending', 'active', 'waiting')",
    roundOf(job),
  );
  for (let at = 0; at < seeds.length; at += SEEDS_AT_ONCE) {
    const some = seeds.slice(at, at + SEEDS_AT_ONCE);
    yield* addPageRows(some.map((seed) => pageRow(job, seed.id, undefined, start(seed))));
  }
}

export function* lanesWithWork(job: Job): Steps<Woken> {
  const lanes = (table: string): Steps<Lane[]> =>
    all<Lane>(
      `select distinct seed, origin from ${table} where state = 'pending' and seed in (select id from seeds where job = :job)`,
      roundOf(job),
    );
  return woken(yield* lanes("pages"), yield* lanes("pictures"));
}

/** Puts back what is claimed, and notes whether the job is finished. */
export function* closeQueue(job: Job): Steps<void> {
  yield* putBack(job, "'active'");
  const finished = (yield* countPending(job)) === 0;
  yield* run("update jobs set finished = :finished where id = :job", { job: job.id, finished });
}

/** What is left. It writes nothing, so it works on a full disk. */
export function* remainderOf(job: Job): Steps<Remainder> {
  const left = yield* all<{ reason: string; n: number }>(
    "select reason, count(*) as n from pages where job = :job and round = :round and state = 'left' group by reason",
    roundOf(job),
  );
  const leftOut = Object.fromEntries(left.map(({ reason, n }) => [reason, n])) as ReasonCounts;
  return { pending: yield* countPending(job), leftOut };
}

function* putBack(job: Job, states: string): Steps<void> {
  for (const table of POOLS) {
    const sql = `update ${table} set state = 'pending' where job = :job and round = :round and state in (${states})`;
    yield* run(sql, roundOf(job));
  }
}

function* countPending(job: Job): Steps<number> {
  let count = 0;
  for (const table of POOLS) {
    count += (yield* get<{ n: number }>(
      `select count(*) as n from ${table} where job = :job and round = :round
       and (state in ('pending', 'active', 'waiting') or (state = 'failed' and reason = 'robots-unreachable'))`,
      roundOf(job),
    ))!.n;
  }
  return count;
}
