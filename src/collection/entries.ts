import { comparablePath } from "../extract/listings/addresses.ts";
import type { Refusal } from "../reasons.ts";
import type { Database } from "./database.ts";
import type { Entry, EntryKind, EntryLane, EntryResult, EntryTotal, Held, NewEntry } from "./entry-types.ts";
import { addSeeds } from "./jobs.ts";
import type { Job, Seed } from "./types.ts";

type Row = Pick<Entry, "id" | "url" | "origin" | "kind" | "seed" | "depth"> &
  Record<"via" | "size" | "margin" | "modified", number | null> & { held: string | null };

const COLUMNS = "id, url, origin, kind, seed, via, depth, size, margin, modified, held";
/** SQLite takes a partial index only for a query that repeats its condition. */
export const UNSETTLED = "state in ('progress', 'error', 'skipped')";
const BATCH = 5000;

/** A mirror's queue. Work is claimed, then completed by one call that also records what it found. */
export class Entries {
  readonly #db: Database;
  readonly #job: number;
  #round: number;

  constructor(db: Database, { id, round }: Job) {
    [this.#db, this.#job, this.#round] = [db, id, round];
    // The queue is written and read in order, so a large cache would only hold what is done with.
    db.run("pragma cache_size = -4000");
  }

  get round(): number {
    return this.#round;
  }

  /** Queues the targets, and puts back what an earlier run left or failed at. */
  open(targets: readonly { url: URL; weight: number | undefined }[], start: (seed: Seed) => NewEntry): Promise<Seed[]> {
    const db = this.#db;
    return db.write(() => {
      const seeds = new Map(db.perform(addSeeds(this.#job, targets)).map((seed) => [seed.id, seed]));
      const stored = db.all<{ id: number }>("select id from seeds where job = :job", { job: this.#job });
      const dropped = stored.filter(({ id }) => !seeds.has(id));
      for (const seed of dropped) db.run("delete from seeds where id = :id", seed);
      // Only listing again can tell which files the other targets still cover.
      if (dropped.length > 0)
        db.run("update jobs set round = :round where id = :job", { round: ++this.#round, job: this.#job });
      db.run(
        `update entries set state = 'todo' where ${UNSETTLED} and (state = 'progress' or state = 'error' and round = :round)`,
        { round: this.#round },
      );
      for (const seed of seeds.values()) this.#add(start(seed), seed.id, undefined);
      return [...seeds.values()];
    });
  }

  /** Drops what an earlier round left undone. It comes back if this round lists it. */
  dropStale(onDropped: (entry: Entry) => void): Promise<void> {
    return this.#db.writeSoon(() => {
      for (let rows: Row[] | undefined; rows?.length !== 0;) {
        rows = this.#db.all<Row>(
          `update entries set round = 0 where id in
             (select id from entries where state = 'todo' and round > 0 and round < :round limit ${BATCH}) returning ${COLUMNS}`,
          { round: this.#round },
        );
        for (const row of rows) onDropped(entryOf(row));
      }
    });
  }

  /** Queues the skipped entries again, but for those that `staysOut`. */
  reconsider(staysOut: (entry: Entry) => boolean): Promise<void> {
    return this.#db.writeSoon(() => {
      const freed = this.#db
        .iterate<Row>(
          `select ${COLUMNS} from entries where ${UNSETTLED} and state = 'skipped' and round = :round and reason not in ('contains-itself', 'trap')`,
          { round: this.#round },
        )
        .filter((row) => !staysOut(entryOf(row)))
        .map(({ id }) => id)
        .toArray();
      for (const id of freed) this.#db.run("update entries set state = 'todo' where id = :id", { id });
    });
  }

  /** The lanes that have work, found by hopping along the index. */
  lanes(kind: EntryKind): Promise<EntryLane[]> {
    const after = (origin: string) =>
      this.#db.get<EntryLane>(
        "select kind, origin from entries where state = 'todo' and round = :round and kind = :kind and origin > :origin order by origin limit 1",
        { round: this.#round, kind, origin },
      );
    return this.#db.read(() => {
      const lanes = [];
      for (let lane = after(""); lane; lane = after(lane.origin)) lanes.push(lane);
      return lanes;
    });
  }

  claim({ kind, origin }: EntryLane, count: number, newestFirst = false): Promise<Entry[]> {
    return this.#db.writeSoon(() =>
      this.#db
        .all<Row>(
          `update entries set state = 'progress' where id in (select id from entries
             where state = 'todo' and round = :round and kind = :kind and origin = :origin
             order by id ${newestFirst ? "desc" : ""} limit :count)
           returning ${COLUMNS}`,
          { round: this.#round, kind, origin, count },
        )
        .map(entryOf),
    );
  }

  /** Gives the entries that the results have put into the queue. It commits at once, as markers are made for them. */
  complete(results: readonly (readonly [Entry, EntryResult])[]): Promise<Queued[]> {
    return this.#db.write(() =>
      results.flatMap(([{ id, seed, url, origin }, { entries = [], refusal, held, ...result }]) => {
        this.#db.run(
          `update entries set state = :state, reason = :reason, detail = :detail, kind = coalesce(:kind, kind),
             held = coalesce(:held, held), size = coalesce(:size, size), margin = iif(:size is null, margin, 0),
             fingerprint = :fingerprint where id = :id`,
          { ...result, ...refusal, id, held: held && JSON.stringify(held) },
        );
        if (result.kind) return [{ url, origin, kind: result.kind, isHeld: false }];
        return entries.flatMap((entry) => this.#add(entry, seed, id) ?? []);
      }),
    );
  }

  /** The fingerprints of the listings that led to this one. */
  ancestorsOf({ id }: Entry): Promise<string[]> {
    return this.#db.read(() =>
      this.#db
        .all<{ fingerprint: string }>(
          `with recursive above (id) as (select via from entries where id = :id union select via from entries join above using (id))
           select fingerprint from entries join above using (id) where fingerprint is not null`,
          { id },
        )
        .map(({ fingerprint }) => fingerprint),
    );
  }

  totals(): Promise<EntryTotal[]> {
    return this.#db.read(() => totalsOf(this.#db, this.#round));
  }

  /** Whether a later run may want the bytes that have come of this entry. */
  isUnfinished(id: number): Promise<boolean> {
    const sql = "select 1 from entries where id = :id and round = :round and state in ('todo', 'progress', 'error')";
    return this.#db.read(() => this.#db.get(sql, { id, round: this.#round }) !== undefined);
  }

  datedDirectories(): Iterable<{ url: string; origin: string; modified: number }> {
    return this.#db.iterate(
      "select url, origin, modified from entries where kind = 'directory' and state = 'ok' and round = :round and modified is not null",
      { round: this.#round },
    );
  }

  /** The listed and the true date of one file of each origin, which show the time zone of its listings. */
  dateSamples(): Promise<{ origin: string; listed: number; actual: number }[]> {
    return this.#db.read(() =>
      this.#db.all(
        `select origin, modified as listed, held ->> '$.version.modified' as actual from entries where id in
           (select max(id) from entries where round = :round and state = 'ok' and held is not null and modified is not null group by origin)`,
        { round: this.#round },
      ),
    );
  }

  /** Puts back what is claimed. */
  close(): Promise<void> {
    return this.#db.write(() => {
      this.#db.run(`update entries set state = 'todo' where ${UNSETTLED} and state = 'progress'`);
      const finished = this.#countPending() === 0;
      this.#db.run("update jobs set finished = :finished where id = :job", { finished, job: this.#job });
    });
  }

  pending(): Promise<number> {
    return this.#db.read(() => this.#countPending());
  }

  #countPending(): number {
    const open = totalsOf(this.#db, this.#round).filter(({ state }) => state === "todo" || state === "progress");
    return open.reduce((sum, { count }) => sum + count, 0);
  }

  #add(
    { url, kind, depth, size, modified, leftOut }: NewEntry,
    seed: number,
    via: number | undefined,
  ): Queued | undefined {
    const { origin, host, pathname, search } = new URL(url);
    // Both schemes, and all spellings of a name, lead to one place on the disk.
    const key = host + comparablePath(pathname) + search;
    const state = stateFor(leftOut);
    // Not by RETURNING, which builds a temporary table for every row.
    const changed = this.#db.run(
      `insert into entries (key, url, origin, kind, seed, via, depth, round, state, reason, detail, size, margin, modified)
       values (:key, :url, :origin, :kind, :seed, :via, :depth, :round, :state, :reason, :detail, :size, :margin, :modified)
       on conflict (key) do update set url = :url, origin = :origin, kind = :kind, seed = :seed, via = :via, depth = :depth, round = :round,
         state = :state, reason = :reason, detail = :detail, size = :size, margin = :margin, modified = :modified
       where round < :round or (:via is null and via is not null and state = 'skipped')`,
      {
        key,
        url,
        origin,
        kind,
        seed,
        via,
        depth,
        round: this.#round,
        state,
        modified,
        reason: leftOut?.reason,
        detail: leftOut?.detail,
        size: size && Math.round(size.bytes),
        margin: size?.margin,
      },
    );
    if (changed === 0 || state !== "todo") return undefined;
    const isHeld =
      this.#round > 1 &&
      this.#db.get("select 1 from entries where key = :key and held is not null", { key }) !== undefined;
    return { url, origin, kind, isHeld };
  }
}

/** `isHeld` says that an earlier round saved it. */
export type Queued = EntryLane & { readonly url: string; readonly isHeld: boolean };

export function totalsOf(db: Database, round: number): EntryTotal[] {
  return db.all("select kind, state, count, bytes from entry_totals where round = :round", { round });
}

export function stateFor(leftOut: Refusal | undefined): "todo" | "skipped" | "ignore" {
  return leftOut ? (leftOut.reason === "ignored" ? "ignore" : "skipped") : "todo";
}

function entryOf({ via, size, margin, modified, held, ...row }: Row): Entry {
  return {
    ...row,
    isTarget: via === null,
    size: size === null ? undefined : { bytes: size, margin: margin ?? 0 },
    modified: modified ?? undefined,
    held: held === null ? undefined : (JSON.parse(held) as Held),
  };
}
