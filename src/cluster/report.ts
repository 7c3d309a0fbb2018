import { all, type Steps } from "../collection/catalog.ts";
import { seedsOf } from "../collection/jobs.ts";
import { Tallies, addCounts } from "../engine/tallies.ts";
import type { Refusal } from "../reasons.ts";
import type { SharedRun } from "./work/runs.ts";

type Outcome = Refusal & { seed: number; state: string; count: number };

const IN_RUN = "job = :job and holder > :lastShift";

/** What all workers have done in a run. It is read off the catalog, as some of them may not have lived to tell. */
export function* talliesOf({ job, lastShift, lastFile }: SharedRun): Steps<Tallies> {
  const values = { job: job.id, round: job.round, lastShift, lastFile };
  const tallies = new Tallies();
  for (const seed of yield* seedsOf(job)) tallies.open(seed);
  const both = (seed: number) => [tallies.total, tallies.of(seed)];

  const read = yield* all<{ seed: number; pages: number; rendered: number }>(
    `select seed, count(*) as pages, count(*) filter (where way in ('lean', 'reference')) as rendered
     from pages where ${IN_RUN} and state = 'done' and way is not null group by seed`,
    values,
  );
  for (const { seed, pages, rendered } of read) {
    for (const tally of both(seed)) tally.pages += pages;
    tallies.rendered += rendered;
  }

  const kept = yield* all<{ seed: number; saved: number; bytes: number; duplicates: number }>(
    `select seed, count(own.id) as saved, coalesce(sum(own.bytes), 0) as bytes,
       count(*) filter (where own.id is null and state = 'done') as duplicates
     from pictures left join (select id, picture, bytes from files where id > :lastFile) as own on picture = pictures.id
     where ${IN_RUN} group by seed`,
    values,
  );
  for (const { seed, ...counts } of kept) {
    for (const tally of both(seed))
      for (const name of ["saved", "bytes", "duplicates"] as const) tally[name] += counts[name];
  }

  // A URL that its page never used, and that led to no image, is no news. What a page ruled out was never claimed.
  const missed = yield* all<Outcome>(
    `select seed, state, reason, count(*) as count from (
       select seed, state, reason from pages where ${IN_RUN}
       union all select seed, state, reason from pictures
       where job = :job and round = :round and coalesce(holder, (select holder from pages where id = page)) > :lastShift
         and state in ('skipped', 'failed') and (holder is null or found ->> 'doubtful' is distinct from 'true'
           or exists (select from candidates where picture = pictures.id and type is not null))
     ) as ends where state in ('skipped', 'failed') and reason is not null group by seed, state, reason`,
    values,
  );
  for (const { seed, state, reason, count } of missed)
    for (const tally of both(seed)) addCounts(tally[state as "skipped" | "failed"], { [reason]: count });

  const problems = yield* all<Outcome>(
    `select seed, reason, detail from pages where ${IN_RUN} and state = 'failed' and role = 'seed' union all
     select seed, reason, detail from pictures where ${IN_RUN} and state = 'failed' and found ->> 'isTarget' = 'true'`,
    values,
  );
  for (const { seed, reason, detail } of problems) tallies.of(seed).problem = { reason, detail };
  return tallies;
}
