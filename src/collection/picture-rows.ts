import { hash } from "node:crypto";
import type { Refusal } from "../reasons.ts";
import { decodeDataUrl } from "../urls/inline.ts";
import { withoutSignature } from "../urls/kinds.ts";
import { all, get, getEach, run, runEach, type Steps } from "./catalog.ts";
import { asJson, asKey, asLane } from "./dialects.ts";
import { findPages, lockPages } from "./page-rows.ts";
import type { ClaimedPage, Job, Lane, NewPicture } from "./types.ts";

/** Queues a page's pictures. One that links to a page waits for it, and a thumbnail for the rest of its own. */
export function* addPictures(job: Job, page: ClaimedPage, given: readonly NewPicture[]): Steps<Lane[]> {
  const thumbnail = given.some(({ adopted }) => adopted) ? yield* thumbnailOf(page) : undefined;
  const pictures = yield* withStoredBytes(given);
  const links = pictures.flatMap(({ link }) => link ?? []);
  const linkedPages = (yield* findPages(job, links)).values();
  const keys = new Set<string>();
  const rows = pictures.map(({ weight = 1, leftOut: _, ...found }, index) => {
    const { url } = found.sets[0]![0]!;
    const unsigned = withoutSignature(url);
    const key = keys.has(unsigned) ? `${unsigned} ${index}` : unsigned;
    keys.add(key);
    const linked = found.link === undefined ? undefined : linkedPages.next().value;
    const isAwaited = linked !== undefined && linked.state !== "left" && linked.id !== page.id;
    const waitsOn = isAwaited ? linked.id : found.opens || (found.main && found.doubtful) ? page.id : undefined;
    const { home, position } = (found.adopted && thumbnail) || { home: page.id, position: index + 1 };
    return {
      home,
      position,
      job: job.id,
      seed: page.seed,
      page: page.id,
      key: asKey(key),
      origin: asLane(URL.parse(found.sets.at(-1)![0]!.url)?.origin ?? ""),
      found: asJson(found),
      waitsOn,
      // Only waits that lead deeper hold up a page, so that no two pages can wait for each other.
      blocks: isAwaited && linked.depth > page.depth,
      round: job.round,
      state: waitsOn === undefined ? "pending" : "waiting",
      weight,
      isSigned: unsigned !== url,
    };
  });
  const changed = yield* runEach(
    `insert into pictures (job, seed, page, key, position, home, origin, found, waits_on, blocks, round, state, weight)
     values (:job, :seed, :page, :key, :position, :home, :origin, :found, :waitsOn, :blocks, :round, :state, :weight)
     on conflict (page, key) do update set position = :position, home = :home, origin = :origin, found = :found, waits_on = :waitsOn,
       blocks = :blocks, retried = case when pictures.round = :round then pictures.retried else 0 end, round = :round,
       state = :state, seed = :seed, weight = :weight
     where pictures.round < :round or (pictures.found <> :found and not (:isSigned = 1 and pictures.state = 'done'))`,
    rows,
  );
  const awaited = new Set<number>();
  const lanes: Lane[] = [];
  for (const [index, { key, origin, waitsOn }] of rows.entries()) {
    const { leftOut, sets } = pictures[index]!;
    if (leftOut) {
      if (changed[index]! > 0) yield* skipPicture(page, key, sets[0]![0]!.url, leftOut);
    } else if (waitsOn === undefined) lanes.push({ seed: page.seed, origin });
    else awaited.add(waitsOn);
  }
  return [...lanes, ...(yield* releaseIfSettled([...awaited]))];
}

function* skipPicture(page: ClaimedPage, key: string, url: string, refusal: Refusal): Steps<void> {
  const { id } = (yield* get<{ id: number }>(
    `update pictures set state = 'skipped', reason = :reason, detail = :detail, waits_on = null
     where page = :page and key = :key returning id`,
    { ...refusal, page: page.id, key },
  ))!;
  yield* run(
    `insert into candidates (picture, url, reason, detail) select :id, :url, :reason, :detail
     where not exists (select 1 from candidates where picture = :id)`,
    { ...refusal, id, url },
  );
}

/** Once a page is read and its pictures are dealt with, those that wait on it can go on. */
export function* releaseIfSettled(pages: readonly number[], areLocked = false): Steps<Lane[]> {
  if (!areLocked) yield* lockPages(pages);
  const settled = yield* getEach<{ id: number }>(
    `select id from pages where id = :page and state not in ('pending', 'active')
     and exists (select 1 from pictures where waits_on = :page)
     and not exists (select 1 from pictures /* sqlite: indexed by pictures_open */
       where page = :page and (state in ('pending', 'active') or (state = 'waiting' and blocks = 1)))`,
    pages.map((page) => ({ page })),
  );
  const lanes: Lane[][] = [];
  for (const page of settled) {
    if (!page) continue;
    // Other pages' thumbnails are compared with what this page gave, so its own pictures must be done first.
    const own = yield* release(page.id, "page = :page");
    lanes.push(own.length > 0 ? own : yield* release(page.id, "page <> :page"));
  }
  return lanes.flat();
}

function release(page: number, whose: string): Steps<Lane[]> {
  return all<Lane>(
    `update pictures set state = 'pending', early = 0
     where waits_on = :page and ${whose} and (state = 'waiting' or early = 1) returning seed, origin`,
    { page },
  );
}

function* thumbnailOf({ id }: ClaimedPage): Steps<{ home: number; position: number } | undefined> {
  return (
    (yield* get(
      "select home, position from pictures where waits_on = :id and page = (select via from pages where id = :id) order by id limit 1",
      { id },
    )) ??
    (yield* get(
      "select via as home, coalesce(thumbnail_at, 1) as position from pages where id = :id and via is not null",
      { id },
    ))
  );
}

/** Puts the bytes of data: URLs aside, and leaves a short name for each. */
export function* withStoredBytes(pictures: readonly NewPicture[]): Steps<NewPicture[]> {
  const inline: { url: string; bytes: Uint8Array }[] = [];
  const named = pictures.map((picture) => {
    if (!picture.sets.some((set) => set.some(({ url }) => url.startsWith("data:")))) return picture;
    const sets = picture.sets.map((set) =>
      set.map((candidate) => {
        if (!candidate.url.startsWith("data:")) return candidate;
        const bytes = decodeDataUrl(candidate.url);
        const url = `data:;sha256,${hash("sha256", bytes)}`;
        inline.push({ url, bytes });
        return { ...candidate, url };
      }),
    );
    return { ...picture, sets };
  });
  yield* runEach("insert into inline values (:url, :bytes) on conflict do nothing", inline);
  return named;
}
