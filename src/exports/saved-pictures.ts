import { all, run, runEach, type Steps } from "../collection/catalog.ts";
import { DESCRIPTION } from "../collection/record-sql.ts";
import type { Plan, SavedPicture } from "./types.ts";

const PAGES_AT_ONCE = 1000;

/** The selected files in reading order: page by page, and on each page from the top. */
export async function* savedPictures({ collection, selects, secrets, signal }: Plan): AsyncGenerator<SavedPicture> {
  const rows = collection.catalog.scan<SavedPicture>(
    `select path, files.url, coalesce(pages.landing, pages.url) as page, pages.title as "pageTitle",
       sha256, type, width, height, bytes, ${DESCRIPTION}
     from files
       left join pictures on pictures.id = files.picture
       left join pages on pages.id = home
       left join (select id, numbers, min(id) over (partition by series) as first from page_order) as place on place.id = home
     order by place.first, place.numbers, home, position, files.id`,
    orderPages,
  );
  for await (const row of rows) {
    signal?.throwIfAborted();
    if (selects?.(row) ?? true) yield secrets.hideInFields(row);
  }
}

/**
 * Pages come in the order that they were found, but a "last" link finds page 90 before page 3. So those whose URLs
 * differ only in their numbers form a series, which stays together and runs by number.
 */
function* orderPages(): Steps<void> {
  yield* run(
    `create temp table page_order (id integer primary key, series text, numbers text /* postgres: collate "C" */)`,
  );
  yield* run("insert into page_order (id) select distinct home from pictures");
  for (let after: number | undefined = 0; after !== undefined;) {
    const pages: { id: number; url: string }[] = yield* all(
      `select id, (select coalesce(landing, url) from pages where id = page_order.id) as url
       from page_order where id > :after order by id limit ${PAGES_AT_ONCE}`,
      { after },
    );
    yield* runEach("update page_order set series = :series, numbers = :numbers where id = :id", pages.map(placeOf));
    after = pages.at(-1)?.id;
  }
}

function placeOf({ id, url }: { id: number; url: string }) {
  const { origin, pathname, search, hash } = new URL(url);
  const rest = pathname + search + hash;
  const numbers = (rest.match(/\d+/g) ?? []).map((digits) => digits.padStart(24, "0")).join();
  return { id, series: origin + rest.replaceAll(/\d+/g, "0"), numbers };
}
