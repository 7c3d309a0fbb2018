import { Database } from "../collection/database.ts";
import { DESCRIPTION } from "../collection/record-sql.ts";
import type { Plan, SavedPicture } from "./types.ts";

/** The selected files in reading order: page by page, and on each page from the top. */
export function* savedPictures({ dir, selects, secrets, signal }: Plan): Generator<SavedPicture> {
  using db = Database.forReading(dir);
  // One snapshot for both queries, as a run may be adding pages.
  db.run("begin");
  orderPages(db);
  const rows = db.iterate<SavedPicture>(
    `select path, files.url, coalesce(pages.landing, pages.url) as page, pages.title as pageTitle,
       sha256, type, width, height, bytes, ${DESCRIPTION}
     from files
       left join pictures on pictures.id = files.picture
       left join pages on pages.id = home
       left join (select id, numbers, min(id) over (partition by series) as first from page_order) as place on place.id = home
     order by place.first, place.numbers, home, position, files.id`,
  );
  for (const row of rows) {
    signal?.throwIfAborted();
    if (selects?.(row) ?? true) yield secrets.hideInFields(row);
  }
}

/**
 * Pages come in the order that they were found, but a "last" link finds page 90 before page 3. So those whose URLs
 * differ only in their numbers form a series, which stays together and runs by number.
 */
function orderPages(db: Database): void {
  db.run("create temp table page_order (id integer primary key, series text, numbers text)");
  const pages = db.iterate<{ id: number; url: string }>(
    "select id, coalesce(landing, url) as url from pages where id in (select home from pictures)",
  );
  for (const { id, url } of pages) {
    const { origin, pathname, search, hash } = new URL(url);
    const rest = pathname + search + hash;
    const numbers = (rest.match(/\d+/g) ?? []).map((digits) => digits.padStart(24, "0")).join();
    db.run("insert into page_order values (:id, :series, :numbers)", {
      id,
      series: origin + rest.replaceAll(/\d+/g, "0"),
      numbers,
    });
  }
}
