import type { Picture } from "../extract/types.ts";
import { lookupKey, nearbyKeys } from "../images/lookup-key.ts";
import type { ImageType } from "../images/types.ts";
import type { Reason } from "../reasons.ts";
import type { Database } from "./database.ts";
import { pathKey } from "./names.ts";
import type { Holdings, Job, Lane, StoredFile } from "./types.ts";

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

export function holdingsOf(db: Database, job: Job): Holdings {
  const files = (where: string, values: Record<string, string | number | boolean>): StoredFile[] =>
    db
      .all<FileRow>(`${FILE} where ${where}`, values)
      .map((row) => ({ ...row, fingerprint: row.fingerprint ?? undefined }));
  const remove = ({ id, path, sha256 }: StoredFile): void => {
    db.run("delete from files where id = :id", { id });
    db.run("insert or replace into retired values (:path, :sha256)", { path, sha256 });
  };

  return {
    verdictOn: (url) =>
      db.read(() => {
        const row = db.get<CandidateRow>(
          `select file, reason, detail, type, width, height, bytes from candidates
           where url = :url and (file is not null or type is not null) order by id desc limit 1`,
          { url },
        );
        if (!row) return undefined;
        const { type, width, height, bytes, reason, detail } = row;
        return {
          url,
          file: row.file === null ? undefined : files("id = :id", { id: row.file })[0],
          refusal: reason === null ? undefined : { reason, detail },
          measure: type === null ? undefined : { type, width, height, bytes: bytes ?? undefined },
        };
      }),

    withHash: (sha256) => db.read(() => files("sha256 = :sha256", { sha256 })),

    near: ({ fingerprint, width, height, type }, equalSizeToo) =>
      db.read(() =>
        fingerprint === undefined
          ? []
          : files(
              `lookup in (select value from json_each(:keys))
               and (:equalSizeToo or width <> :width or height <> :height or type <> :type) limit ${MAX_NEIGHBOURS}`,
              { keys: JSON.stringify(nearbyKeys(fingerprint)), width, height, type, equalSizeToo },
            ),
      ),

    ofPage: (page, minArea, maxArea) =>
      db.read(() =>
        files(
          `id in (select file from (select id from pictures where page = :page limit 2000) as own join candidates on picture = own.id)
           and width * height between :minArea and :maxArea order by id desc limit ${MAX_NEIGHBOURS}`,
          { page, minArea, maxArea },
        ),
      ),

    linked: (page) =>
      db.read(() => {
        const { url, offers } = db.get<{ url: string; offers: string | null }>(
          "select coalesce(landing, url) as url, offers from pages where id = :page",
          { page },
        )!;
        return { url, offers: JSON.parse(offers ?? "[]") as Picture[] };
      }),

    thumbnailDate: (page) =>
      db.read(
        () =>
          db.get<{ date: string }>(
            "select found ->> 'date' as date from pictures where waits_on = :page and page <> :page and date is not null limit 1",
            { page },
          )?.date,
      ),

    inline: (url) =>
      db.read(() => {
        const row = db.get<{ bytes: Uint8Array }>("select bytes from inline where url = :url", { url });
        return row && Buffer.from(row.bytes);
      }),

    isPathTaken: (path) =>
      db.read(() => db.get("select 1 from files where path_key = :key", { key: pathKey(path) }) !== undefined),

    add: (file) =>
      db.write(() => {
        const { id } = db.get<{ id: number }>(
          `insert into files (path, path_key, url, picture, sha256, type, width, height, bytes, verified, saved_at, lookup, fingerprint)
           values (:path, :key, :url, :picture, :sha256, :type, :width, :height, :bytes, :verified, :now, :lookup, :fingerprint) returning id`,
          {
            ...file,
            key: pathKey(file.path),
            now: Date.now(),
            lookup: file.fingerprint && lookupKey(file.fingerprint),
          },
        )!;
        return { ...file, id };
      }),

    retire: (file, by) =>
      db.write(() => {
        remove(file);
        db.run("update candidates set file = :by, reason = 'lesser-version', detail = :detail where file = :id", {
          id: file.id,
          by: by.id,
          detail: `a version of ${by.width}×${by.height} was saved`,
        });
      }),

    isNotice: (sha256) =>
      db.read(() => db.get("select 1 from notices where sha256 = :sha256", { sha256 }) !== undefined),

    markNotice: (sha256) =>
      db.write(() => {
        db.run("insert or ignore into notices values (:sha256)", { sha256 });
        const marked = files("sha256 = :sha256", { sha256 });
        const pictures = marked.flatMap((file) => {
          remove(file);
          const lanes = db.all<Lane>(
            "update pictures set state = 'pending' where job = :job and id in (select picture from candidates where file = :id) returning seed, origin",
            { id: file.id, job: job.id },
          );
          db.run("delete from candidates where file = :id", { id: file.id });
          return lanes;
        });
        return { files: marked, woken: { pages: [], pictures } };
      }),

    retired: () => db.read(() => db.all("select path, sha256 from retired")),

    forgetRetired: (path) => db.writeSoon(() => void db.run("delete from retired where path = :path", { path })),
  };
}
