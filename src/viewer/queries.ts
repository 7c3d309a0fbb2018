import { basename } from "node:path";
import { type Database, hasWriter } from "../collection/database.ts";
import { DESCRIPTION } from "../collection/record-sql.ts";
import { status } from "../collection/reports.ts";
import { missesOf, missKinds } from "./misses.ts";
import type { Api, Details, LesserVersion, PageLabel, Pulse } from "./protocol.ts";
import { search } from "./search.ts";

const MOST_ROWS = 50_000;
const MOST_VERSIONS = 50;
const FILES = "files left join pictures on pictures.id = files.picture";

/** Each gives its answer, or for the long lists the JSON of it, which SQLite makes several times faster. */
export type Queries = {
  [Name in keyof Api]: (query: URLSearchParams) => Api[Name][1] | string | Promise<Api[Name][1]>;
};

export function queriesOf(db: Database, dir: string): Queries {
  const json = (sql: string, values = {}): string => db.get<{ json: string }>(sql, values)!.json;
  return {
    pulse: () => ({
      dir,
      name: basename(dir),
      // Asked first, so that the counts of a run that has ended are its last.
      running: hasWriter(dir),
      ...db.get<Pick<Pulse, "files" | "lastId">>(
        "select (select count(*) from files) as files, coalesce((select max(id) from files), 0) as lastId",
      )!,
    }),

    files: (query) =>
      json(
        `select json_group_array(json_array(id, type, width, height, bytes, saved_at, home, page, position)) as json
         from (select files.id, type, width, height, bytes, saved_at,
             coalesce(home, 0) as home, coalesce(page, 0) as page, coalesce(position, 0) as position
           from ${FILES} where files.id > :after order by files.id limit :limit)`,
        { after: whole(query.get("after")), limit: limitOf(query) },
      ),

    ids: () => json("select json_group_array(id) as json from files"),

    search: (query) => search(db, query.get("text") ?? ""),

    labels: (query) =>
      json(
        `select json_group_object(cast(files.id as text), substr(coalesce(
           nullif(found ->> 'alt', ''), found ->> 'caption', found ->> 'title', path), 1, 300)) as json
         from ${FILES} where files.id in (select value from json_each(:ids))`,
        { ids: idsOf(query) },
      ),

    headings: (query) => {
      const pages = db.all<PageLabel & { id: number }>(
        "select id, coalesce(landing, url) as url, title from pages where id in (select value from json_each(:ids))",
        { ids: idsOf(query) },
      );
      return Object.fromEntries(pages.map(({ id, ...label }) => [id, label]));
    },

    details: (query) => detailsOf(db, whole(query.get("id"))),

    activity: async () => ({ misses: missKinds(db), jobs: (await status(dir)).jobs }),

    misses: (query) => missesOf(db, Object.fromEntries(query), limitOf(query)),
  };
}

function detailsOf(db: Database, id: number): Details | null {
  const file = db.get<Omit<Details, "lesser">>(
    `select path, files.url, verified, coalesce(landing, pages.url) as page, pages.title as pageTitle, ${DESCRIPTION}
     from ${FILES} left join pages on pages.id = page where files.id = :id`,
    { id },
  );
  const lesser = db.all<LesserVersion>(
    `select url, type, max(width) as width, height from candidates where file = :id and reason = 'lesser-version'
     group by url order by width desc limit ${MOST_VERSIONS}`,
    { id },
  );
  return file ? { ...file, lesser } : null;
}

function whole(text: string | null): number {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : 0;
}

function limitOf(query: URLSearchParams): number {
  return Math.min(MOST_ROWS, whole(query.get("limit")));
}

function idsOf(query: URLSearchParams): string {
  return JSON.stringify((query.get("ids") ?? "").split(",").map(whole));
}
