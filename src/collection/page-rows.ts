import { pageKey } from "../urls/page-key.ts";
import { getEach, lock, runEach, type Steps } from "./catalog.ts";
import { asKey, asLane, either } from "./dialects.ts";
import type { Job, Lane, NewPage } from "./types.ts";

export type PageRef = { readonly id: number; readonly depth: number; readonly state: string };

export function keyOfPage(url: string): string {
  return asKey(pageKey(url));
}

export function findPages(job: Job, urls: readonly string[]): Steps<(PageRef | undefined)[]> {
  return getEach(
    "select id, depth, state from pages where job = :job and key = :key",
    urls.map((url) => ({ job: job.id, key: keyOfPage(url) })),
  );
}

export function* idOfPage(job: Job, url: string): Steps<number> {
  return (yield* findPages(job, [url]))[0]!.id;
}

/** Two workers that finish a page's last two pictures must not each think the other one still open. */
export function lockPages(ids: readonly number[]): Steps<void> {
  return lock(
    "select from pages where id = :id for no key update",
    ids.map((id) => ({ id })),
  );
}

const NEW_PAGE = `:job, :seed, :key, :url, :origin, :via, :depth, :role, :rank, :wraps, :routed, :round, :state, :reason,
  :position, :weight, :doubt`;
const ASKS_FOR_MORE = `pages.round < :round or pages.rank < :rank
  or (:isDepthLimited = 1 and pages.rank = :rank and pages.depth > :depth)
  or (pages.doubt > :doubt and pages.state = 'pending' and pages.rank = :rank)`;
// PostgreSQL locks the row of a conflict even if it stays as it is, and every page of a site has the same menu.
const UNLESS_KNOWN = `where not exists (select from pages where job = :job and key = :key and not (${ASKS_FOR_MORE}))`;
const ADD_PAGE = `insert into pages (job, seed, key, url, origin, via, depth, role, rank, wraps, routed, round, state, reason,
    thumbnail_at, weight, doubt)
  ${either(`values (${NEW_PAGE})`, `select ${NEW_PAGE} ${UNLESS_KNOWN}`)}
  on conflict (job, key) do update set seed = :seed, url = :url, via = :via, depth = :depth, role = :role, rank = :rank,
    wraps = :wraps, routed = :routed, round = :round, state = :state, reason = :reason, detail = null,
    thumbnail_at = :position, weight = :weight, lot = null, doubt = :doubt
  where ${ASKS_FOR_MORE}`;

export function addPages(job: Job, seed: number, via: number | undefined, links: readonly NewPage[]): Steps<Lane[]> {
  return addPageRows(links.map((link) => pageRow(job, seed, via, link)));
}

/** Notes each link once. One is queued again in a new round, or when it now asks for more of its page. */
export function* addPageRows(rows: readonly ReturnType<typeof pageRow>[]): Steps<Lane[]> {
  const changed = yield* runEach(ADD_PAGE, rows);
  return rows.flatMap(({ seed, origin, reason }, index) => (changed[index]! > 0 && !reason ? { seed, origin } : []));
}

export function pageRow(job: Job, seed: number, via: number | undefined, link: NewPage) {
  const { url, depth, role, rank, wraps, routed, leftOut, position, weight = 1, doubt = 0 } = link;
  return {
    job: job.id,
    seed,
    key: keyOfPage(url),
    url,
    origin: asLane(/^\w+:\/\/(?:[^/@]*@)?([^/]*)/.exec(url)![0]),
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
  };
}
