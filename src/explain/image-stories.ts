import { all, get, type Steps } from "../collection/catalog.ts";
import { IS_CANDIDATE } from "../collection/dialects.ts";
import { RECORD_STATUS, RECORD_TABLES, RECORD_URL } from "../collection/record-sql.ts";
import type { Picture } from "../extract/types.ts";
import type { Reason } from "../reasons.ts";
import { rulingOf } from "./ruling.ts";
import { trailTo } from "./trail.ts";
import type { ImageStory, Version } from "./types.ts";

/** A logo is on every page. */
const MOST_STORIES = 3;
const UNMEASURED = { ruling: null, path: null, type: null, width: null, height: null, bytes: null };

type PictureRow = { page: number; position: number; state: string; found: string; waitsFor: string | null };

export function* imageStories(url: string): Steps<{ stories: ImageStory[]; more: number }> {
  let pictures = yield* all<{ id: number }>(
    `select candidates.picture as id from candidates left join files on files.id = file where ${IS_CANDIDATE}
     order by (files.picture is not distinct from candidates.picture) desc, candidates.id desc`,
    { url },
  );
  // A URL has a row of its own only once it has been judged.
  if (pictures.length === 0) {
    pictures = yield* all("select id from pictures where state <> 'done' and instr(found, :field) > 0 order by id", {
      field: `"url":${JSON.stringify(url)}`,
    });
  }
  const stories: ImageStory[] = [];
  for (const { id } of pictures.slice(0, MOST_STORIES)) stories.push(yield* storyOf(id, url));
  return { stories, more: pictures.length - stories.length };
}

function* storyOf(id: number, url: string): Steps<ImageStory> {
  const { page, position, state, found, waitsFor } = (yield* get<PictureRow>(
    `select page, position, state, found, (select url from pages where id = waits_on and pictures.state = 'waiting') as "waitsFor"
     from pictures where id = :id`,
    { id },
  ))!;
  const rows = yield* all<Omit<Version, "ruling"> & { reason: Reason | null; detail: string | null }>(
    `select ${RECORD_URL} as url, ${RECORD_STATUS} as status, candidates.reason, candidates.detail, path,
         candidates.type, candidates.width, candidates.height, candidates.bytes
       from ${RECORD_TABLES} where pictures.id = :id order by candidates.id`,
    { id },
  );
  const judged = rows.map(({ reason, detail, ...version }) => ({ ...version, ruling: rulingOf(reason, detail) }));
  const status = ["pending", "active", "waiting"].includes(state) ? "pending" : "skipped";
  const untried = (JSON.parse(found) as Picture).sets
    .flat()
    .filter((named) => !judged.some((version) => version.url === named.url))
    .map((named): Version => ({ ...UNMEASURED, url: named.url, status }));
  const known = [...judged, ...untried];
  const own = known.find((version) => version.url === url) ?? { ...UNMEASURED, url, status };
  const versions = known.filter((version) => version !== own);
  return { kind: "image", ...own, trail: yield* trailTo(page), position, waitsFor, versions };
}
