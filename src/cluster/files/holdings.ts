import { get, getEach, lock, run, runEach, type Steps } from "../../collection/catalog.ts";
import { addFile, filesWhere, holdingsOf, IS_NEAR, markNotice, nearness, retire } from "../../collection/holdings.ts";
import { Overtaken } from "../../collection/overtaken.ts";
import type { Holdings, NewFile, Rivalry, StoredFile } from "../../collection/types.ts";
import { lookupKey } from "../../images/lookup-key.ts";
import type { Settings } from "../../settings/types.ts";
import { LOCK } from "../database/locks.ts";
import type { SharedLimits } from "../work/limits.ts";
import type { Shift } from "../work/shift.ts";
import { settleName } from "./names.ts";

const MAX_NEIGHBOURS = 200;
const BESIDE = `select file from beside where page = :page and area <= :upToArea
  union all select file from beside where page = :page and area >= :fromArea`;
/** It changes with any file that joins or leaves the rivals of an image. */
const STAMP = `select count(*) || ' ' || coalesce(sum(id), 0) as stamp,
    count(*) filter (where is_beside) as beside, exists (select from notices where sha256 = :sha256) as "isNotice"
  from (
    select id, false as is_beside from files where sha256 = :sha256 and (:isAnyUrl = 1 or url = :url)
    union all select id, false from files where ${IS_NEAR}
    union all select file, true from (${BESIDE}) as files
  ) as rivals`;

type Stamp = { stamp: string; beside: number; isNotice: boolean };

/**
 * Workers compare pictures at the same time and with no lock. A file is entered only if its rivals are still those
 * that it was compared with, under locks that only a possible rival would wait for.
 */
export function sharedHoldings(shift: Shift, limits: SharedLimits): Holdings {
  const { catalog } = shift;
  const { job, lastFile } = shift.run;
  const rivalries = new WeakMap<Rivalry, ReturnType<typeof valuesOf>>();
  const valuesFor = (rivalry: Rivalry) => rivalries.getOrInsertComputed(rivalry, () => valuesOf(rivalry, job.settings));

  /** The seed that a file counts for. One of an earlier run counts for none. */
  function* seedOf({ id }: StoredFile): Steps<number | undefined> {
    if (!limits.isCounting || id <= lastFile) return undefined;
    const sql = "select seed from pictures where job = :job and id = (select picture from files where id = :id)";
    return (yield* get<{ seed: number }>(sql, { id, job: job.id }))?.seed;
  }

  function* add(file: NewFile): Steps<StoredFile> {
    const { rivalry, stamp, seed, needsRoom, despiteNotice } = file.terms!;
    const values = valuesFor(rivalry);
    yield* lockRivals(values, rivalry.fingerprint ? lookupKey(rivalry.fingerprint) : undefined);
    const now = (yield* get<Stamp>(STAMP, values))!;
    if (now.isNotice && !despiteNotice) throw new Overtaken(file.sha256);
    yield* limits.count(seed);
    if (now.stamp !== stamp || (needsRoom && limits.roomForFiles(seed) <= 0) || !(yield* settleName(file)))
      throw new Overtaken();
    yield* limits.count(seed, { saved: 1 });
    const stored = yield* addFile(file);
    yield* noteBeside(rivalry.page, [stored.id]);
    return stored;
  }

  function* remove<T>(files: readonly StoredFile[], removal: Steps<T>): Steps<T> {
    const held = yield* getEach<{ id: number }>(
      "select id from files where id = :id for update",
      files.map(({ id }) => ({ id })),
    );
    for (const file of files.filter((_, index) => held[index])) {
      const seed = yield* seedOf(file);
      if (seed !== undefined) yield* limits.count(seed, { saved: -1 });
      yield* run("delete from beside where file = :id", { id: file.id });
    }
    return yield* removal;
  }

  return {
    ...holdingsOf(catalog, job),

    watch: (rivalry) =>
      catalog.look(function* () {
        const values = valuesFor(rivalry);
        const { stamp, beside } = (yield* get<Stamp>(STAMP, values))!;
        const latest = `id = any(array(${BESIDE} order by file desc limit ${MAX_NEIGHBOURS})) order by id`;
        return { stamp, neighbours: beside > 0 ? yield* filesWhere(latest, values) : [] };
      }),

    // Its name's reservation is on disk already, so a crash that undoes this loses nothing.
    add: (file) => catalog.changeSoon(() => add(file)),

    retire: (file, by) =>
      catalog.change(function* () {
        yield* holdFiles([by.id]);
        return yield* remove([file], retire(file, by));
      }),

    markNotice: (sha256) =>
      catalog.change(function* () {
        yield* lock(`select pg_advisory_xact_lock(${LOCK.hash}, hashtext(:sha256))`, [{ sha256 }]);
        return yield* remove(yield* filesWhere("sha256 = :sha256", { sha256 }), markNotice(job, sha256));
      }),
  };
}

function valuesOf(rivalry: Rivalry, { dedupe }: Settings) {
  const { sha256, url, page } = rivalry;
  const fingerprint = dedupe === "exact" || dedupe === "none" ? undefined : rivalry.fingerprint;
  const upToArea = !fingerprint ? -1 : dedupe === "similar" ? Number.MAX_SAFE_INTEGER : Math.floor(rivalry.upToArea);
  const fromArea = fingerprint && dedupe !== "similar" ? rivalry.fromArea : Number.MAX_SAFE_INTEGER;
  const near = nearness({ ...rivalry, fingerprint }, dedupe === "similar");
  return { ...near, sha256, url, page, upToArea, fromArea, isAnyUrl: dedupe !== "none" };
}

/** Its own key is locked against all who search it, and those that it searches against all who would add there. */
function lockRivals({ sha256, page, keys }: ReturnType<typeof valuesOf>, own: number | undefined): Steps<void> {
  return lock(
    `select pg_advisory_xact_lock(${LOCK.page}, (:page::bigint % 2147483647)::integer), pg_advisory_xact_lock(${LOCK.hash}, hashtext(:sha256)),
       (select count(case when key = :own then pg_advisory_xact_lock(${LOCK.lookup}, key) else pg_advisory_xact_lock_shared(${LOCK.lookup}, key) end)
        from (select key from unnest(translate(:keys, '[]', '{}')::integer[]) as key order by key) as keys)`,
    [{ sha256, page, keys, own }],
  );
}

/** Keeps the files in the catalog until the transaction ends. Throws if one has left it. */
export function* holdFiles(ids: readonly number[]): Steps<void> {
  const held = yield* getEach(
    "select id from files where id = :id for key share",
    ids.map((id) => ({ id })),
  );
  if (held.includes(undefined)) throw new Overtaken();
}

export function noteBeside(page: number, files: readonly number[]): Steps<number[]> {
  return runEach(
    "insert into beside select :page, width * height, id from files where id = :id on conflict do nothing",
    files.map((id) => ({ page, id })),
  );
}
