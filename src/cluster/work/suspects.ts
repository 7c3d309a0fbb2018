import { all, get, run, type Steps } from "../../collection/catalog.ts";
import { claimsOn } from "../../collection/claims.ts";
import { FIRST_URL } from "../../collection/record-sql.ts";
import type { ClaimedPage, ClaimedPicture, Job } from "../../collection/types.ts";
import type { Refusal } from "../../reasons.ts";
import { POOLS } from "./lanes.ts";
import type { SharedLimits } from "./limits.ts";

/** A worker has many things in hand when it falls. Those that were there this often are tried one at a time. */
const FALLS_TO_SET_ASIDE = 2;

const CRASHED: Refusal = {
  reason: "crashed",
  detail: `${FALLS_TO_SET_ASIDE + 1} workers crashed or stalled while they had it`,
};

/**
 * Counts a fall against all that a shift had claimed, and gives the URLs that have failed for it. What is set aside
 * stays claimed, by no one, so that the pictures which wait for it go on waiting.
 */
export function* blame(job: Job, shift: number): Steps<string[]> {
  const held = "state = 'active' and holder = :shift";
  for (const pool of POOLS) {
    yield* run(
      `with counted as (
         insert into suspects select job, '${pool}', id, 1 from ${pool} where ${held}
         on conflict (job, pool, id) do update set falls = suspects.falls + 1 returning id, falls
       ) update ${pool} set holder = null where id = any(array(select id from counted where falls = ${FALLS_TO_SET_ASIDE}))`,
      { shift },
    );
  }
  const guilty = <Row>(pool: string, columns: string): Steps<Row[]> =>
    all<Row>(
      `select ${columns} from ${pool} join suspects using (job, id)
       where ${held} and pool = '${pool}' and falls > ${FALLS_TO_SET_ASIDE}`,
      { shift },
    );
  const pages = yield* guilty<ClaimedPage>("pages", "id, seed, url");
  const pictures = yield* guilty<ClaimedPicture & { url: string }>("pictures", `id, page, ${FIRST_URL} as url`);
  // What these set free gets its turn when the queue next runs dry.
  const claims = claimsOn(job, shift);
  const result = { state: "failed", refusal: CRASHED } as const;
  for (const page of pages) yield* claims.completePage(page, result);
  for (const picture of pictures)
    yield* claims.completePicture(picture, { ...result, verdicts: [{ url: picture.url, refusal: CRASHED }] });
  return [...pages, ...pictures].map(({ url }) => url);
}

export function noteOfFailure(url: string): string {
  return `${url} is given up: ${CRASHED.detail}.`;
}

/** Queues one thing that was set aside, for when nothing else is under way. False if none is left. */
export function* releaseSuspect(job: Job, limits: SharedLimits): Steps<boolean> {
  for (const pool of POOLS) {
    const released = yield* get<{ seed: number }>(
      `update ${pool} set state = 'pending' where id = (
         select id from suspects join ${pool} using (job, id)
         where job = :job and pool = '${pool}' and falls = ${FALLS_TO_SET_ASIDE} and state = 'active' limit 1
       ) returning seed`,
      { job: job.id },
    );
    if (released && pool === "pages") yield* limits.count(released.seed, { visits: -1 });
    if (released) return true;
  }
  return false;
}
