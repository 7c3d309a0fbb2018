import { all, get, run, runEach, type Steps } from "./catalog.ts";
import { asJson, asLane } from "./dialects.ts";
import { addPages, idOfPage, keyOfPage, lockPages } from "./page-rows.ts";
import { addPictures, releaseIfSettled, withStoredBytes } from "./picture-rows.ts";
import type {
  ClaimedPage,
  ClaimedPicture,
  Job,
  Lane,
  NewPage,
  NewPicture,
  PageResult,
  PictureResult,
  Woken,
} from "./types.ts";

export const woken = (pages: readonly Lane[] = [], pictures: readonly Lane[] = []): Woken => ({ pages, pictures });

/**
 * Work that was queued again while we had it may be another worker's by now. The empty text keeps PostgreSQL from
 * reading the index of all claims to find one row.
 */
const IS_HELD = "state /* postgres: || '' */ = 'active' and holder is not distinct from :holder";

const claimPage = (id: string): string =>
  `update pages set state = 'active', holder = :holder where id = ${id}
   returning id, seed, origin, url, depth, role, wraps, routed, thorough, doubt,
     (select coalesce(landing, url) from pages as parent where parent.id = pages.via) as referrer`;
const CLAIM_PAGE = claimPage(":id");
const CLAIM_NEXT_PAGE = claimPage(`(select id from pages where state = 'pending' and seed = :seed and origin = :origin
  order by weight desc, depth, id limit 1 /* postgres: for no key update skip locked */)`);

const pendingPictures = (which: string): string =>
  `select pictures.id, pictures.seed, pictures.origin, found, page, position, retried, waits_on as "waitsOn", own.encoding,
     coalesce(own.landing, own.url) as "pageUrl", own.depth as "pageDepth", coalesce(home.landing, home.url) as "homeUrl", home.total
   from pictures join pages as own on own.id = page join pages as home on home.id = pictures.home
   where pictures.state = 'pending' and ${which} order by pictures.weight desc, pictures.id limit :count
   /* postgres: for no key update of pictures skip locked */`;
const PICTURE = pendingPictures("pictures.id = :only");
const NEXT_PICTURES = pendingPictures("pictures.seed = :seed and pictures.origin = :origin");

/** Taking work from a job's queue, and putting in what comes of it. `holder` marks a worker's claims in a cluster. */
export function claimsOn(job: Job, holder?: number) {
  const redo = (where: string, values: Record<string, string | number>, thorough: boolean): Steps<Lane[]> =>
    all<Lane>(
      `update pages set state = 'pending', doubt = 0, thorough = thorough | :thorough
       where state = 'done' and ${where} returning seed, origin`,
      { job: job.id, round: job.round, ...values, thorough },
    );

  return {
    claimPage: ({ seed, origin }: Lane, id?: number) =>
      get<ClaimedPage>(id === undefined ? CLAIM_NEXT_PAGE : CLAIM_PAGE, { seed, origin, id, holder }),

    *claimPictures({ seed, origin }: Lane, count: number, only?: number): Steps<ClaimedPicture[]> {
      const rows = yield* all<Omit<ClaimedPicture, "found"> & { found: string }>(
        only === undefined ? NEXT_PICTURES : PICTURE,
        { seed, origin, count, only },
      );
      yield* runEach(
        "update pictures set state = 'active', holder = :holder where id = :id",
        rows.map(({ id }) => ({ id, holder })),
      );
      return rows.map((row) => ({ ...row, found: JSON.parse(row.found) as NewPicture }));
    },

    *addLinks(page: ClaimedPage, links: readonly NewPage[]): Steps<Woken> {
      return woken(yield* addPages(job, page.seed, page.id, links));
    },

    *land({ id }: ClaimedPage, url: string): Steps<{ isNew: boolean; woken: Woken }> {
      const changed = yield* run(
        `insert into pages (job, seed, key, url, origin, via, depth, role, rank, wraps, routed, round, state, detail)
         select job, seed, :key, :url, :origin, id, depth, role, rank, wraps, routed, round, 'done', 'landing' from pages where id = :id
         on conflict (job, key) do update set via = :id, rank = excluded.rank, round = excluded.round, state = 'done', reason = null, detail = 'landing'
         where pages.round < excluded.round or pages.rank < excluded.rank or (pages.detail = 'landing' and pages.via = :id)`,
        { id, url, key: keyOfPage(url), origin: asLane(new URL(url).origin) },
      );
      if (changed > 0) return { isNew: true, woken: woken() };
      const other = yield* idOfPage(job, url);
      yield* run("update pictures set waits_on = :other, blocks = 0 where waits_on = :id", { id, other });
      return { isNew: false, woken: woken([], yield* releaseIfSettled([other])) };
    },

    *completePage(page: ClaimedPage, result: PageResult): Steps<Woken> {
      const { state, refusal, links = [], pictures = [], offers = [], read } = result;
      yield* run(
        `update pages set state = case when ${IS_HELD} then :state else state end,
           rank = case when ${IS_HELD} and :state = 'left' then -1 else rank end,
           reason = :reason, detail = :detail, way = :way, landing = :url,
           encoding = :encoding, title = :title, fallbacks = :hasFallbacks, total = :total, offers = :offers where id = :id`,
        {
          ...read,
          ...refusal,
          id: page.id,
          holder,
          state,
          hasFallbacks: read?.hasFallbacks === true,
          total: pictures.length,
          offers: offers.length > 0 ? asJson(yield* withStoredBytes(offers)) : undefined,
        },
      );
      const pages = yield* addPages(job, page.seed, page.id, links);
      const own = yield* addPictures(job, page, pictures);
      return woken(pages, [...own, ...(yield* releaseIfSettled([page.id], true))]);
    },

    *completePicture({ id, page }: ClaimedPicture, { state, refusal, verdicts }: PictureResult): Steps<Woken> {
      yield* lockPages([page]);
      yield* run(
        `update pictures set state = :state, reason = :reason, detail = :detail where id = :id and ${IS_HELD}`,
        {
          ...refusal,
          id,
          holder,
          state,
        },
      );
      yield* run("delete from candidates where picture = :id", { id });
      yield* runEach(
        `insert into candidates (picture, url, file, reason, detail, type, width, height, bytes)
         values (:id, :url, :file, :reason, :detail, :type, :width, :height, :bytes)`,
        verdicts.map(({ url, file, refusal: why, measure }) => {
          const { type, width, height, bytes } = measure ?? {};
          return { id, url, file, reason: why?.reason, detail: why?.detail, type, width, height, bytes };
        }),
      );
      yield* runEach(
        "delete from inline where url = :url",
        verdicts.flatMap(({ url, file }) => (file !== undefined && url.startsWith("data:") ? { url } : [])),
      );
      return woken([], yield* releaseIfSettled([page], true));
    },

    *postpone({ id, page, seed }: ClaimedPicture, viewer?: NewPage): Steps<Woken> {
      const pages = yield* viewer ? addPages(job, seed, page, [viewer]) : redo("id = :page", { page }, false);
      const waitsOn = viewer ? yield* idOfPage(job, viewer.url) : page;
      yield* run(
        `update pictures set state = 'waiting', waits_on = :waitsOn, blocks = 0, retried = 1 where id = :id and ${IS_HELD}`,
        { id, holder, waitsOn },
      );
      return woken(pages, [...(yield* releaseIfSettled([waitsOn])), ...(yield* releaseIfSettled([page]))]);
    },

    *lookForFallback({ page }: ClaimedPicture): Steps<Woken> {
      return woken(yield* redo("id = :page and fallbacks = 1 and thorough = 0", { page }, true));
    },

    *redoPages(origin: string, way: string): Steps<Woken> {
      // A key starts with its origin and a slash, which comes just before 0.
      const where = `job = :job and key > :origin and key < :origin || '0'
        and round = :round and origin = :origin and way in (:way, 'unrendered')`;
      return woken(yield* redo(where, { origin, way }, false));
    },

    *releaseWaiting(): Steps<Woken> {
      const early = "(select count(*) from pages where id = waits_on and state in ('pending', 'active'))";
      const sql = `update pictures set state = 'pending', early = ${early} where job = :job and state = 'waiting' returning seed, origin`;
      return woken([], yield* all<Lane>(sql, { job: job.id }));
    },
  };
}
