import { all, type Steps } from "../../collection/catalog.ts";
import type { Job, Lane, Pool, Woken } from "../../collection/types.ts";
import { perHostAt } from "../../settings/for-host.ts";
import type { SharedLimits } from "./limits.ts";
import type { Need, Offer } from "./queue.ts";

export const POOLS = ["pages", "pictures"] as const;
/** A turn takes this many of an origin's seeds. A list of URLs can have a million there. */
const SEEDS_PER_TURN = 500;

/**
 * Hops from value to value in the index of lanes, so that a long queue costs no more than a short one. `next` gives
 * what to take from the first lane after a value, and the condition that finds that lane.
 */
function hops(pool: Pool, first: string, next: (value: string) => [taken: string, where: string]): string {
  const hop = ([taken, where]: [string, string]): string =>
    `(select ${taken} from ${pool} where state = 'pending' and job = :job and ${where} order by origin, seed limit 1)`;
  return `with recursive hops (value) as (
      select ${hop(next(first))} union all select ${hop(next("value"))} from hops where value is not null
    ) select value from hops where value is not null`;
}

const seedsAt = (pool: Pool): string =>
  hops(pool, ":after", (seed) => ["case when origin = :origin then seed end", `(origin, seed) > (:origin, ${seed})`]);

const originsIn = (pool: Pool): string =>
  hops(pool, "", (origin) => ["origin", origin === "" ? "true" : `origin > ${origin}`]);

function isOpen(limits: SharedLimits, pool: Pool, seed: number): boolean {
  return pool === "pages" ? limits.mayVisit(seed) : limits.roomForFiles(seed) > 0;
}

function* lanesIn(pool: Pool, job: Job, limits: SharedLimits, origin: string, most: number): Steps<Lane[]> {
  const sql = `${seedsAt(pool)} limit :most`;
  const lanes: Lane[] = [];
  for (let after = 0; ;) {
    const batch = limits.isPerSeed ? SEEDS_PER_TURN : most;
    const rows = yield* all<{ value: number }>(sql, { job: job.id, origin, after, most: batch });
    const seeds = rows.map(({ value }) => value);
    if (seeds.length > 0) yield* limits.refresh(seeds);
    lanes.push(...seeds.filter((seed) => isOpen(limits, pool, seed)).map((seed) => ({ seed, origin })));
    if (seeds.length < batch || lanes.length >= most || !limits.isPerSeed) return lanes;
    after = seeds.at(-1)!;
  }
}

/** The lanes of an origin that have work which the limits allow. */
export function* lanesAt(job: Job, limits: SharedLimits, origin: string, most = SEEDS_PER_TURN): Steps<Woken> {
  return {
    pages: yield* lanesIn("pages", job, limits, origin, most),
    pictures: yield* lanesIn("pictures", job, limits, origin, most),
  };
}

/** A call for a turn at every origin that has such work. */
export function* offersForAll(job: Job, limits: SharedLimits): Steps<Offer[]> {
  const offers: Offer[] = [];
  for (const pool of POOLS) {
    const origins = yield* all<{ value: string }>(originsIn(pool), { job: job.id });
    for (const { value: origin } of origins) {
      if (!limits.isCounting || (yield* lanesIn(pool, job, limits, origin, 1)).length > 0)
        offers.push(offerAt(job, pool, origin));
    }
  }
  return offers;
}

export function offerAt({ settings }: Job, need: Need, origin: string, inMs = 0): Offer {
  return { origin, need, most: perHostAt(settings, origin), inMs };
}

export function offersFor(job: Job, woken: Woken): Offer[] {
  return POOLS.flatMap((pool) =>
    Array.from(new Set(woken[pool].map(({ origin }) => origin)), (origin) => offerAt(job, pool, origin)),
  );
}
