import { hash } from "node:crypto";
import type { Refusal } from "../reasons.ts";
import { decodeDataUrl } from "../urls/inline.ts";
import { withoutSignature } from "../urls/kinds.ts";
import type { Database } from "./database.ts";
import { findPage } from "./page-rows.ts";
import type { ClaimedPage, Job, Lane, NewPicture } from "./types.ts";

/** Queues a page's pictures. One that links to a page waits for it, and a thumbnail for the rest of its own. */
export function addPictures(db: Database, job: Job, page: ClaimedPage, pictures: readonly NewPicture[]): Lane[] {
  const thumbnail = pictures.some(({ adopted }) => adopted) ? thumbnailOf(db, page) : undefined;
  const keys = new Set<string>();
  const awaited = new Set<number>();
  const lanes: Lane[] = [];
  for (const [index, { weight = 1, leftOut, ...given }] of pictures.entries()) {
    const found = withStoredBytes(db, given);
    const { url } = found.sets[0]![0]!;
    const unsigned = withoutSignature(url);
    const key = keys.has(unsigned) ? `${unsigned} ${index}` : unsigned;
    keys.add(key);
    const linked = found.link === undefined ? undefined : findPage(db, job, found.link);
    const isAwaited = linked !== undefined && linked.state !== "left" && linked.id !== page.id;
    const waitsOn = isAwaited ? linked.id : found.opens || (found.main && found.doubtful) ? page.id : undefined;
    const origin = URL.parse(found.sets.at(-1)![0]!.url)?.origin ?? "";
    const place = (found.adopted && thumbnail) || { home: page.id, position: index + 1 };
    const changed = db.run(
      `insert into pictures (job, seed, page, key, position, home, origin, found, waits_on, blocks, round, state, weight)
       values (:job, :seed, :page, :key, :position, :home, :origin, :found, :waitsOn, :blocks, :round, :state, :weight)
       on conflict (page, key) do update set position = :position, home = :home, origin = :origin, found = :found, waits_on = :waitsOn,
         blocks = :blocks, retried = retried and round = :round, round = :round, state = :state, seed = :seed, weight = :weight
       where round < :round or (found <> :found and not (:isSigned and state = 'done'))`,
      {
        ...place,
        job: job.id,
        seed: page.seed,
        page: page.id,
        key,
        origin,
        found: JSON.stringify(found),
        waitsOn,
        // Only waits that lead deeper hold up a page, so that no two pages can wait for each other.
        blocks: isAwaited && linked.depth > page.depth,
        round: job.round,
        state: waitsOn === undefined ? "pending" : "waiting",
        weight,
        isSigned: unsigned !== url,
      },
    );
    if (leftOut) {
      if (changed > 0) skipPicture(db, page, key, url, leftOut);
    } else if (waitsOn === undefined) lanes.push({ seed: page.seed, origin });
    else awaited.add(waitsOn);
  }
  return [...lanes, ...[...awaited].flatMap((id) => releaseIfSettled(db, id))];
}

function skipPicture(db: Database, page: ClaimedPage, key: string, url: string, refusal: Refusal): void {
  const { id } = db.get<{ id: number }>(
    `update pictures set state = 'skipped', reason = :reason, detail = :detail, waits_on = null
     where page = :page and key = :key returning id`,
    { ...refusal, page: page.id, key },
  )!;
  db.run(
    `insert into candidates (picture, url, reason, detail) select :id, :url, :reason, :detail
     where not exists (select 1 from candidates where picture = :id)`,
    { ...refusal, id, url },
  );
}

/** Once a page is read and its pictures are dealt with, those that wait on it can go on. */
export function releaseIfSettled(db: Database, page: number): Lane[] {
  const isSettled = db.get(
    `select 1 from pages where id = :page and state not in ('pending', 'active')
     and exists (select 1 from pictures where waits_on = :page)
     and not exists (select 1 from pictures indexed by pictures_open
       where page = :page and (state in ('pending', 'active') or (state = 'waiting' and blocks)))`,
    { page },
  );
  if (!isSettled) return [];
  const release = (whose: string): Lane[] =>
    db.all<Lane>(
      `update pictures set state = 'pending', early = 0
       where waits_on = :page and ${whose} and (state = 'waiting' or early) returning seed, origin`,
      { page },
    );
  // Other pages' thumbnails are compared with what this page gave, so its own pictures must be done first.
  const own = release("page = :page");
  return own.length > 0 ? own : release("page <> :page");
}

function thumbnailOf(db: Database, { id }: ClaimedPage): { home: number; position: number } | undefined {
  return (
    db.get(
      "select home, position from pictures where waits_on = :id and page = (select via from pages where id = :id) order by id limit 1",
      { id },
    ) ??
    db.get("select via as home, coalesce(thumbnail_at, 1) as position from pages where id = :id and via is not null", {
      id,
    })
  );
}

/** Puts the bytes of data: URLs aside, and leaves a short name for each. */
export function withStoredBytes<Found extends NewPicture>(db: Database, picture: Found): Found {
  if (!picture.sets.some((set) => set.some(({ url }) => url.startsWith("data:")))) return picture;
  const sets = picture.sets.map((set) =>
    set.map((candidate) => {
      if (!candidate.url.startsWith("data:")) return candidate;
      const bytes = decodeDataUrl(candidate.url);
      const url = `data:;sha256,${hash("sha256", bytes)}`;
      db.run("insert or ignore into inline values (:url, :bytes)", { url, bytes });
      return { ...candidate, url };
    }),
  );
  return { ...picture, sets };
}
