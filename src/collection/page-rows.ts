import { pageKey } from "../urls/page-key.ts";
import type { Database } from "./database.ts";
import type { Job, Lane, NewPage } from "./types.ts";

export type PageRef = { readonly id: number; readonly depth: number; readonly state: string };

export function findPage(db: Database, job: Job, url: string): PageRef | undefined {
  return db.get<PageRef>("select id, depth, state from pages where job = :job and key = :key", {
    job: job.id,
    key: pageKey(url),
  });
}

/** Notes each link once. One is queued again in a new round, or when it now asks for more of its page. */
export function addPages(
  db: Database,
  job: Job,
  seed: number,
  via: number | undefined,
  links: readonly NewPage[],
): Lane[] {
  return links.flatMap(({ url, depth, role, rank, wraps, routed, leftOut, position, weight = 1, doubt = 0 }) => {
    const origin = /^\w+:\/\/(?:[^/@]*@)?([^/]*)/.exec(url)![0];
    const changed = db.run(
      `insert into pages (job, seed, key, url, origin, via, depth, role, rank, wraps, routed, round, state, reason, thumbnail_at, weight, doubt)
       values (:job, :seed, :key, :url, :origin, :via, :depth, :role, :rank, :wraps, :routed, :round, :state, :reason, :position, :weight, :doubt)
       on conflict (job, key) do update set seed = :seed, url = :url, via = :via, depth = :depth, role = :role, rank = :rank,
         wraps = :wraps, routed = :routed, round = :round, state = :state, reason = :reason, detail = null,
         thumbnail_at = :position, weight = :weight, lot = null, doubt = :doubt
       where round < :round or rank < :rank or (:isDepthLimited and rank = :rank and depth > :depth)
         or (doubt > :doubt and state = 'pending' and rank = :rank)`,
      {
        job: job.id,
        seed,
        key: pageKey(url),
        url,
        origin,
        via,
        depth,
        role,
        rank: leftOut ? -1 : rank,
        wraps: wraps === true,
        routed: routed === true,
        round: job.round,
        state: leftOut ? "left" : "pending",
        reason: leftOut,
        position,
        weight,
        doubt,
        isDepthLimited: job.settings.depth !== undefined,
      },
    );
    return changed > 0 && !leftOut ? { seed, origin } : [];
  });
}
