import type { ReasonCounts } from "../reasons.ts";
import { pageKey } from "../urls/page-key.ts";
import type { Database } from "./database.ts";
import { addPages, findPage } from "./page-rows.ts";
import { addPictures, releaseIfSettled, withStoredBytes } from "./picture-rows.ts";
import type { ClaimedPage, ClaimedPicture, Frontier, Job, Lane, NewPage, NewPicture, Seed, Woken } from "./types.ts";

const BACKLOG = 1000;

const woken = (pages: readonly Lane[] = [], pictures: readonly Lane[] = []): Woken => ({ pages, pictures });

/** `start` gives the pages that a seed begins with. */
export function frontierOf(db: Database, job: Job, seeds: readonly Seed[], start: (seed: Seed) => NewPage): Frontier {
  const ofJob = { job: job.id, round: job.round };
  const putBack = (states: string): void => {
    for (const table of ["pages", "pictures"]) {
      db.run(
        `update ${table} set state = 'pending' where job = :job and round = :round and state in (${states})`,
        ofJob,
      );
    }
  };
  const redo = (where: string, values: Record<string, string | number>, thorough: boolean): Lane[] =>
    db.all<Lane>(
      `update pages set state = 'pending', doubt = 0, thorough = thorough or :thorough where state = 'done' and ${where} returning seed, origin`,
      { ...ofJob, ...values, thorough },
    );
  const countOpen = (table: string): number =>
    db.get<{ n: number }>(
      `select count(*) as n from ${table} where job = :job and round = :round
       and (state in ('pending', 'active', 'waiting') or (state = 'failed' and reason = 'robots-unreachable'))`,
      ofJob,
    )!.n;
  const countPending = (): number => countOpen("pages") + countOpen("pictures");

  return {
    open: () =>
      db.write(() => {
        putBack("'active', 'failed'");
        // What an earlier round left undone is queued again only if this one comes to it.
        db.run(
          "update pages set state = 'left', reason = null where job = :job and round < :round and state in ('pending', 'active')",
          ofJob,
        );
        db.run(
          "update pictures set state = 'skipped' where job = :job and round < :round and state in ('pending', 'active', 'waiting')",
          ofJob,
        );
        for (const seed of seeds) addPages(db, job, seed.id, undefined, [start(seed)]);
        const lanes = (table: string): Lane[] =>
          db.all<Lane>(
            `select distinct seed, origin from ${table} where state = 'pending' and seed in (select id from seeds where job = :job)`,
            ofJob,
          );
        return woken(lanes("pages"), lanes("pictures"));
      }),

    hasPage: ({ seed, origin }) =>
      db.read(
        () =>
          db.get("select 1 from pages where state = 'pending' and seed = :seed and origin = :origin", {
            seed,
            origin,
          }) !== undefined,
      ),

    claimPage: ({ seed, origin }, id) =>
      db.writeSoon(() =>
        db.get<ClaimedPage>(
          `update pages set state = 'active'
           where id = coalesce(:id, (select id from pages where state = 'pending' and seed = :seed and origin = :origin
             order by weight desc, depth, id limit 1))
           returning id, seed, origin, url, depth, role, wraps, routed, thorough, doubt,
             (select coalesce(landing, url) from pages as parent where parent.id = pages.via) as referrer`,
          { seed, origin, id },
        ),
      ),

    claimPictures: ({ seed, origin }, count, only) =>
      db.writeSoon(() => {
        const which =
          only === undefined ? "pictures.seed = :seed and pictures.origin = :origin" : "pictures.id = :only";
        const rows = db.all<Omit<ClaimedPicture, "found"> & { found: string }>(
          `select pictures.id, pictures.seed, pictures.origin, found, page, position, retried, waits_on as waitsOn, own.encoding,
             coalesce(own.landing, own.url) as pageUrl, own.depth as pageDepth, coalesce(home.landing, home.url) as homeUrl, home.total
           from pictures join pages as own on own.id = page join pages as home on home.id = home
           where pictures.state = 'pending' and ${which} order by pictures.weight desc, pictures.id limit :count`,
          { seed, origin, count, only },
        );
        for (const { id } of rows) db.run("update pictures set state = 'active' where id = :id", { id });
        return rows.map((row) => ({ ...row, found: JSON.parse(row.found) as NewPicture }));
      }),

    hasBacklog: (seed) =>
      db.read(
        () =>
          db.get(`select 1 from pictures where state = 'pending' and seed = :seed limit 1 offset ${BACKLOG}`, {
            seed,
          }) !== undefined,
      ),

    countPages: () =>
      db.read(() =>
        db.get(
          `select count(*) filter (where state not in ('pending', 'active')) as read, count(*) as total from pages
             where job = :job and round = :round and state <> 'left' and detail is not 'landing'`,
          ofJob,
        )!,
      ),

    rolesOf: (urls) =>
      db.read(() =>
        urls.map(
          (url) =>
            db.get<{ role: string }>(
              "select role from pages where job = :job and key = :key and round = :round and state <> 'left'",
              { ...ofJob, key: pageKey(url) },
            )?.role,
        ),
      ),

    nestingOf: ({ id }) =>
      db.read(
        () =>
          db.get<{ n: number }>(
            `with recursive above (id) as (select :id union select via from pages join above using (id) where role = 'list')
             select count(*) as n from pages join above using (id) where role = 'list'`,
            { id },
          )!.n,
      ),

    addLinks: (page, links) => db.writeSoon(() => woken(addPages(db, job, page.seed, page.id, links))),

    land: ({ id }, url) =>
      db.writeSoon(() => {
        const changed = db.run(
          `insert into pages (job, seed, key, url, origin, via, depth, role, rank, wraps, routed, round, state, detail)
           select job, seed, :key, :url, :origin, id, depth, role, rank, wraps, routed, round, 'done', 'landing' from pages where id = :id
           on conflict (job, key) do update set via = :id, rank = excluded.rank, round = excluded.round, state = 'done', reason = null, detail = 'landing'
           where round < excluded.round or rank < excluded.rank or (detail = 'landing' and via = :id)`,
          { id, url, key: pageKey(url), origin: new URL(url).origin },
        );
        if (changed > 0) return { isNew: true, woken: woken() };
        const other = findPage(db, job, url)!.id;
        db.run("update pictures set waits_on = :other, blocks = 0 where waits_on = :id", { id, other });
        return { isNew: false, woken: woken([], releaseIfSettled(db, other)) };
      }),

    completePage: (page, { state, refusal, links = [], pictures = [], offers = [], read }) =>
      db.writeSoon(() => {
        db.run(
          `update pages set state = iif(state = 'active', :state, state), rank = iif(state = 'active' and :state = 'left', -1, rank),
             reason = :reason, detail = :detail, way = :way, landing = :url,
             encoding = :encoding, title = :title, fallbacks = :hasFallbacks, total = :total, offers = :offers where id = :id`,
          {
            ...read,
            ...refusal,
            id: page.id,
            state,
            hasFallbacks: read?.hasFallbacks === true,
            total: pictures.length,
            offers: offers.length > 0 ? JSON.stringify(offers.map((offer) => withStoredBytes(db, offer))) : undefined,
          },
        );
        const pages = addPages(db, job, page.seed, page.id, links);
        return woken(pages, [...addPictures(db, job, page, pictures), ...releaseIfSettled(db, page.id)]);
      }),

    completePicture: ({ id, page }, { state, refusal, verdicts }) =>
      db.writeSoon(() => {
        db.run(
          "update pictures set state = :state, reason = :reason, detail = :detail where id = :id and state = 'active'",
          { ...refusal, id, state },
        );
        db.run("delete from candidates where picture = :id", { id });
        for (const { url, file, refusal: why, measure } of verdicts) {
          db.run(
            `insert into candidates (picture, url, file, reason, detail, type, width, height, bytes)
             values (:id, :url, :file, :reason, :detail, :type, :width, :height, :bytes)`,
            {
              ...why,
              id,
              url,
              file,
              type: measure?.type,
              width: measure?.width,
              height: measure?.height,
              bytes: measure?.bytes,
            },
          );
          if (file !== undefined && url.startsWith("data:")) db.run("delete from inline where url = :url", { url });
        }
        return woken([], releaseIfSettled(db, page));
      }),

    postpone: ({ id, page, seed }, viewer) =>
      db.writeSoon(() => {
        const pages = viewer ? addPages(db, job, seed, page, [viewer]) : redo("id = :page", { page }, false);
        const waitsOn = viewer ? findPage(db, job, viewer.url)!.id : page;
        db.run(
          "update pictures set state = 'waiting', waits_on = :waitsOn, blocks = 0, retried = 1 where id = :id and state = 'active'",
          { id, waitsOn },
        );
        return woken(pages, [...releaseIfSettled(db, waitsOn), ...releaseIfSettled(db, page)]);
      }),

    lookForFallback: ({ page }) =>
      db.writeSoon(() => woken(redo("id = :page and fallbacks and not thorough", { page }, true))),

    redoPages: (origin, way) =>
      db.writeSoon(() =>
        woken(
          redo(
            "job = :job and round = :round and origin = :origin and way in (:way, 'unrendered')",
            { origin, way },
            false,
          ),
        ),
      ),

    releaseWaiting: () =>
      db.writeSoon(() => {
        const early = "(select state in ('pending', 'active') from pages where id = waits_on)";
        return woken(
          [],
          db.all<Lane>(
            `update pictures set state = 'pending', early = ${early} where job = :job and state = 'waiting' returning seed, origin`,
            ofJob,
          ),
        );
      }),

    close: () =>
      db.write(() => {
        putBack("'active'");
        db.run("update jobs set finished = :finished where id = :job", { ...ofJob, finished: countPending() === 0 });
      }),

    remainder: () =>
      db.read(() => {
        const left = db.all<{ reason: string; n: number }>(
          "select reason, count(*) as n from pages where job = :job and round = :round and state = 'left' group by reason",
          ofJob,
        );
        const leftOut = Object.fromEntries(left.map(({ reason, n }) => [reason, n])) as ReasonCounts;
        return { pending: countPending(), leftOut };
      }),
  };
}
