import { basename } from "node:path";
import { all, get, type Steps } from "../collection/catalog.ts";
import { among, either } from "../collection/dialects.ts";
import type { Collection } from "../collection/open.ts";
import { DESCRIPTION } from "../collection/record-sql.ts";
import { jobStatuses } from "../collection/reports.ts";
import { missesOf, missKinds } from "./misses.ts";
import type { Api, Details, LesserVersion, PageLabel, Pulse } from "./protocol.ts";
import { search } from "./search.ts";

const MOST_ROWS = 50_000;
const MOST_VERSIONS = 50;
const FILES = "files left join pictures on pictures.id = files.picture";
const IS_AMONG_IDS = among(":ids");
const [LIST, ROW, MAP] = [
  either("json_group_array", "json_agg"),
  either("json_array", "json_build_array"),
  either("json_group_object", "json_object_agg"),
];

/** Each gives its answer, or for the long lists the JSON of it, which the database makes several times faster. */
export type Queries = { [Name in keyof Api]: (query: URLSearchParams) => Promise<Api[Name][1] | string> };

export function queriesOf(collection: Collection): Queries {
  const { dir, catalog } = collection;
  const json = async (empty: string, sql: string, values = {}): Promise<string> =>
    (await catalog.look(() => get<{ json: string | null }>(sql, values)))!.json ?? empty;
  return {
    pulse: async () => ({
      dir,
      name: basename(dir),
      isShared: collection.cluster !== undefined,
      // Asked first, so that the counts of a run that has ended are its last.
      running: await collection.isRunning(),
      ...(await catalog.look(() =>
        get<Pick<Pulse, "files" | "lastId">>(
          `select (select count(*) from files) as files, coalesce((select max(id) from files), 0) as "lastId"`,
        ),
      ))!,
    }),

    files: (query) =>
      json(
        "[]",
        `select ${LIST}(${ROW}(id, type, width, height, bytes, saved_at, home, page, position)) as json
         from (select files.id, type, width, height, bytes, saved_at,
             coalesce(home, 0) as home, coalesce(page, 0) as page, coalesce(position, 0) as position
           from ${FILES} where files.id > :after order by files.id limit :limit) as listed`,
        { after: whole(query.get("after")), limit: limitOf(query) },
      ),

    ids: () => json("[]", `select ${LIST}(id) as json from files`),

    search: (query) => catalog.look(() => search(query.get("text") ?? "")),

    labels: (query) =>
      json(
        "{}",
        `select ${MAP}(cast(files.id as text), substr(coalesce(
           nullif(found ->> 'alt', ''), found ->> 'caption', found ->> 'title', path), 1, 300)) as json
         from ${FILES} where files.id ${IS_AMONG_IDS}`,
        { ids: idsOf(query) },
      ),

    async headings(query) {
      const sql = `select id, coalesce(landing, url) as url, title from pages where id ${IS_AMONG_IDS}`;
      const pages = await catalog.look(() => all<PageLabel & { id: number }>(sql, { ids: idsOf(query) }));
      return Object.fromEntries(pages.map(({ id, ...label }) => [id, label]));
    },

    details: (query) => catalog.look(() => detailsOf(whole(query.get("id")))),

    activity: async () => ({ misses: await catalog.look(missKinds), jobs: await jobStatuses(collection) }),

    misses: (query) => catalog.look(() => missesOf(Object.fromEntries(query), limitOf(query))),
  };
}

function* detailsOf(id: number): Steps<Details | null> {
  const file = yield* get<Omit<Details, "lesser">>(
    `select path, files.url, verified, coalesce(landing, pages.url) as page, pages.title as "pageTitle", ${DESCRIPTION}
     from ${FILES} left join pages on pages.id = page where files.id = :id`,
    { id },
  );
  const lesser = yield* all<LesserVersion>(
    `select url, max(type) as type, max(width) as width, max(height) as height from candidates
     where file = :id and reason = 'lesser-version' group by url order by width desc nulls last limit ${MOST_VERSIONS}`,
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
