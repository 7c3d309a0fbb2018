import type { Picture } from "../extract/types.ts";
import { lookupKey, nearbyKeys } from "../images/lookup-key.ts";
import type { ImageType, Proof } from "../images/types.ts";
import type { Reason } from "../reasons.ts";
import { all, bound, type Catalog, get, run, type Steps, type Values } from "./catalog.ts";
import { among, IS_CANDIDATE } from "./dialects.ts";
import { pathKey } from "./names.ts";
import type { Holdings, Job, Lane, Linked, NewFile, StoredFile, Woken } from "./types.ts";

type FileRow = Omit<StoredFile, "fingerprint"> & { fingerprint: Uint8Array | null };
type CandidateRow = {
  file: number | null;
  reason: Reason | null;
  detail: string;
  type: ImageType | null;
  width: number;
  height: number;
  bytes: number | null;
};

const FILE = "select id, path, url, sha256, type, width, height, bytes, verified, fingerprint from files";
/** Pages of one book can share a key by the thousand. */
const MAX_NEIGHBOURS = 300;

/** Holds for the files that could be other versions of a picture, given the values of `nearness`. */
export const IS_NEAR = `lookup ${among(":keys")}
  and (:equalSizeToo = 1 or width <> :width or height <> :height or type <> :type)`;

export function nearness({ fingerprint, width, height, type }: Proof, equalSizeToo: boolean) {
  return { keys: JSON.stringify(fingerprint ? nearbyKeys(fingerprint) : []), width, height, type, equalSizeToo };
}

export function holdingsOf(catalog: Catalog, job: Job): Holdings {
  return {
    ...bound(catalog.look, QUESTIONS),
    ...bound(catalog.change, { add: addFile, retire, markNotice: (sha256: string) => markNotice(job, sha256) }),
    async forgetRetired(path) {
      await catalog.changeSoon(() => run("delete from retired where path = :path", { path }));
    },
  };
}

export function* filesWhere(where: string, values: Values): Steps<StoredFile[]> {
  const rows = yield* all<FileRow>(`${FILE} where ${where}`, values);
  return rows.map((row) => ({ ...row, fingerprint: row.fingerprint ?? undefined }));
}

const withHash = (sha256: string): Steps<StoredFile[]> => filesWhere("sha256 = :sha256", { sha256 });

const VERDICT = `select file, reason, detail, type, width, height, bytes from candidates
  where ${IS_CANDIDATE} and (file is not null or type is not null) order by id desc limit 1`;
const NEAR = `${IS_NEAR} limit ${MAX_NEIGHBOURS}`;

const QUESTIONS = {
  *verdictOn(url: string) {
    const row = yield* get<CandidateRow>(VERDICT, { url });
    if (!row) return undefined;
    const { type, width, height, bytes, reason, detail } = row;
    return {
      url,
      file: row.file === null ? undefined : (yield* filesWhere("id = :id", { id: row.file }))[0],
      refusal: reason === null ? undefined : { reason, detail },
      measure: type === null ? undefined : { type, width, height, bytes: bytes ?? undefined },
    };
  },

  withHash,

  *near(proof: Proof, equalSizeToo: boolean): Steps<StoredFile[]> {
    return proof.fingerprint === undefined ? [] : yield* filesWhere(NEAR, nearness(proof, equalSizeToo));
  },

  ofPage: (page: number, minArea: number, maxArea: number) =>
    filesWhere(
      `id in (select file from (select id from pictures where page = :page limit 2000) as own join candidates on picture = own.id)
       and width * height between :minArea and :maxArea order by id /* postgres: + 0 */ desc limit ${MAX_NEIGHBOURS}`,
      { page, minArea, maxArea },
    ),

  *linked(page: number): Steps<Linked> {
    const { url, offers } = (yield* get<{ url: string; offers: string | null }>(
      "select coalesce(landing, url) as url, offers from pages where id = :page",
      { page },
    ))!;
    return { url, offers: JSON.parse(offers ?? "[]") as Picture[] };
  },

  *thumbnailDate(page: number) {
    const row = yield* get<{ date: string }>(
      "select found ->> 'date' as date from pictures where waits_on = :page and page <> :page and found ->> 'date' is not null limit 1",
      { page },
    );
    return row?.date;
  },

  *inline(url: string) {
    const row = yield* get<{ bytes: Uint8Array }>("select bytes from inline where url = :url", { url });
    return row && Buffer.from(row.bytes);
  },

  *isPathTaken(path: string) {
    return (yield* get("select 1 from files where path_key = :key", { key: pathKey(path) })) !== undefined;
  },

  *isNotice(sha256: string) {
    return (yield* get("select 1 from notices where sha256 = :sha256", { sha256 })) !== undefined;
  },

  retired: () => all<{ path: string; sha256: string }>("select path, sha256 from retired"),
};

export function* addFile({ terms: _, ...file }: NewFile): Steps<StoredFile> {
  const { id } = (yield* get<{ id: number }>(
    `insert into files (path, path_key, url, picture, sha256, type, width, height, bytes, verified, saved_at, lookup, fingerprint)
     values (:path, :key, :url, :picture, :sha256, :type, :width, :height, :bytes, :verified, :now, :lookup, :fingerprint) returning id`,
    { ...file, key: pathKey(file.path), now: Date.now(), lookup: file.fingerprint && lookupKey(file.fingerprint) },
  ))!;
  return { ...file, id };
}

export function* retire(file: StoredFile, by: StoredFile): Steps<boolean> {
  const wasHeld = yield* remove(file);
  yield* run("update candidates set file = :by, reason = 'lesser-version', detail = :detail where file = :id", {
    id: file.id,
    by: by.id,
    detail: `a version of ${by.width}×${by.height} was saved`,
  });
  return wasHeld;
}

export function* markNotice(job: Job, sha256: string): Steps<{ files: StoredFile[]; woken: Woken }> {
  yield* run("insert into notices values (:sha256) on conflict do nothing", { sha256 });
  const files = yield* withHash(sha256);
  const pictures: Lane[][] = [];
  for (const file of files) {
    yield* remove(file);
    pictures.push(
      yield* all<Lane>(
        "update pictures set state = 'pending' where job = :job and id in (select picture from candidates where file = :id) returning seed, origin",
        { id: file.id, job: job.id },
      ),
    );
    yield* run("delete from candidates where file = :id", { id: file.id });
  }
  return { files, woken: { pages: [], pictures: pictures.flat() } };
}

function* remove({ id, path, sha256 }: StoredFile): Steps<boolean> {
  if ((yield* run("delete from files where id = :id", { id })) === 0) return false;
  const sql = "insert into retired values (:path, :sha256) on conflict (path) do update set sha256 = :sha256";
  yield* run(sql, { path, sha256 });
  return true;
}
