import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { messageOf, UsageError } from "../errors.ts";
import type { Catalog, Steps, Transact, Values } from "./catalog.ts";
import { numbered } from "./dialects.ts";
import { isDiskFull } from "./disk-full.ts";
import { MIGRATIONS } from "./schema.ts";

export const STATE_FOLDER = ".bowerbird";
/** Marks the folder or the prefix that holds a cluster's files. */
export const CLUSTER_MARK = `${STATE_FOLDER}/cluster`;
const SQLITE_BUSY = 5;
const SHARED_COMMIT_MS = 100;

/** The catalog's SQLite file, with its statements prepared once. */
export class Database implements Catalog, Disposable {
  readonly #db: DatabaseSync;
  /** Held for as long as we write. It would be lost if it were collected. */
  readonly #lock: DatabaseSync | undefined;
  readonly #statements = new Map<string, { statement: StatementSync; names: readonly string[] }>();
  /** Runs while writes that were reported as done are not yet committed. */
  #commitTimer: NodeJS.Timeout | undefined;
  /** What undid such writes. Later ones could build on them, so none is taken. */
  #loss: { error: unknown } | undefined;

  private constructor(db: DatabaseSync, lock?: DatabaseSync) {
    [this.#db, this.#lock] = [db, lock];
  }

  /** Creates the collection if need be, and becomes its one writer. */
  static forWriting(dir: string): Database {
    const folder = join(dir, STATE_FOLDER);
    refuseClusterFolder(dir);
    using undo = new DisposableStack();
    try {
      mkdirSync(dir, { recursive: true });
      // It holds cookies and credentials.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const lock = undo.use(takeLock(dir));
      const db = undo.use(
        new DatabaseSync(join(folder, "catalog.sqlite"), { timeout: 5000, enableForeignKeyConstraints: false }),
      );
      const version = versionOf(db, dir);
      db.exec("pragma journal_mode = wal; pragma synchronous = normal; pragma cache_size = -32000");
      // Each checkpoint waits for the disk, and at the default size one would come every sixty pictures.
      db.exec("pragma wal_autocheckpoint = 8000");
      for (const [index, migration] of MIGRATIONS.entries().drop(version)) {
        db.exec(`begin; ${migration}; pragma user_version = ${index + 1}; commit`);
      }
      writeFileSync(join(folder, "writer"), `process ${process.pid} on ${hostname()}`);
      undo.move();
      return new Database(db, lock);
    } catch (cause) {
      if (cause instanceof UsageError) throw cause;
      const remedy = isDiskFull(cause) ? "Free some space." : "Choose a writable folder on a local disk with --dir.";
      throw new UsageError(`Cannot write a collection in ${dir} (${messageOf(cause)}). ${remedy}`, { cause });
    }
  }

  static forReading(dir: string): Database {
    requireCollection(dir);
    using undo = new DisposableStack();
    try {
      const db = undo.use(
        new DatabaseSync(join(dir, STATE_FOLDER, "catalog.sqlite"), { readOnly: true, timeout: 5000 }),
      );
      if (versionOf(db, dir) < MIGRATIONS.length) Database.forWriting(dir)[Symbol.dispose]();
      undo.move();
      return new Database(db);
    } catch (cause) {
      if (cause instanceof UsageError) throw cause;
      throw new UsageError(
        `Cannot read the catalog in ${dir} (${messageOf(cause)}). Check its permissions, or restore it.`,
        { cause },
      );
    }
  }

  /** Values are bound by name, as in `:job`. Those that the query does not name are ignored. */
  all<Row>(sql: string, values: Values = {}): Row[] {
    const { statement, names } = this.#prepare(sql);
    return statement.all(...inOrder(values, names)) as Row[];
  }

  get<Row>(sql: string, values: Values = {}): Row | undefined {
    const { statement, names } = this.#prepare(sql);
    return statement.get(...inOrder(values, names)) as Row | undefined;
  }

  iterate<Row>(sql: string, values: Values = {}): IteratorObject<Row> {
    const { statement, names } = this.#prepare(sql);
    return statement.iterate(...inOrder(values, names)) as unknown as IteratorObject<Row>;
  }

  /** The number of rows changed. */
  run(sql: string, values: Values = {}): number {
    const { statement, names } = this.#prepare(sql);
    return Number(statement.run(...inOrder(values, names)).changes);
  }

  /** Runs `work` whole or not at all, and commits it. Errors reject, as they would from a catalog across a network. */
  write<T>(work: () => T): Promise<T> {
    return this.writeSoon(() => {
      const result = work();
      this.#commit();
      return result;
    });
  }

  /** For work that a crash may undo, as it is then done again. It shares a commit with the writes around it. */
  writeSoon<T>(work: () => T): Promise<T> {
    return Promise.try(() => {
      if (this.#loss) throw this.#loss.error;
      try {
        if (!this.#db.isTransaction) this.run("begin immediate");
        const result = work();
        if (this.#db.isTransaction) this.#commitTimer ??= setTimeout(() => this.#commitShared(), SHARED_COMMIT_MS);
        return result;
      } catch (error) {
        this.#rollBack(error);
        throw error;
      }
    });
  }

  read<T>(work: () => T): Promise<T> {
    return Promise.try(work);
  }

  readonly look: Transact = (work) => this.read(() => this.perform(work()));

  readonly study: Transact = (work) =>
    this.read(() => {
      using _ = this.#snapshot();
      return this.perform(work());
    });

  readonly change: Transact = (work) => this.write(() => this.perform(work()));

  readonly changeSoon: Transact = (work) => this.writeSoon(() => this.perform(work()));

  async *scan<Row>(sql: string, prepare?: () => Steps<void>): AsyncGenerator<Row> {
    using _ = this.#snapshot();
    if (prepare) this.perform(prepare());
    for (const row of this.iterate<Row>(sql)) yield { ...row };
  }

  /** Runs `steps` through, within whatever transaction is open. */
  perform<T>(steps: Steps<T>): T {
    let next = steps.next();
    while (!next.done) {
      const { gives, sql, values } = next.value;
      next = steps.next(gives === "lock" ? [] : values.map((each) => this[gives](sql, each)));
    }
    return next.value;
  }

  [Symbol.dispose](): void {
    if (this.#commitTimer) this.#commitShared();
    this.#db.close();
    this.#lock?.close();
  }

  #snapshot(): Disposable | undefined {
    if (this.#db.isTransaction) return undefined;
    this.run("begin");
    return { [Symbol.dispose]: () => void this.run("rollback") };
  }

  #commit(): void {
    this.run("commit");
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
  }

  /** No one waits for this commit, so the next write is the one to report its failure. */
  #commitShared(): void {
    try {
      this.#commit();
    } catch (error) {
      this.#rollBack(error);
    }
  }

  #rollBack(error: unknown): void {
    if (this.#commitTimer) this.#loss = { error };
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
    if (this.#db.isTransaction) this.run("rollback");
  }

  #prepare(sql: string) {
    return this.#statements.getOrInsertComputed(sql, () => {
      const { text, names } = numbered(sql, "sqlite");
      return { statement: this.#db.prepare(text), names };
    });
  }
}

function inOrder(values: Values, names: readonly string[]): SQLInputValue[] {
  return names.map((name) => {
    const value = values[name];
    return typeof value === "boolean" ? Number(value) : (value ?? null);
  });
}

export function requireCollection(dir: string): void {
  if (existsSync(join(dir, STATE_FOLDER, "catalog.sqlite"))) return;
  refuseClusterFolder(dir);
  throw new UsageError(`There is no collection in ${dir}. Name the folder that an earlier run saved into.`);
}

function refuseClusterFolder(dir: string): void {
  if (existsSync(join(dir, CLUSTER_MARK)))
    throw new UsageError(`The catalog of ${dir} is a cluster's. Name its database with --cluster.`);
}

function versionOf(db: DatabaseSync, dir: string): number {
  const version = Number(db.prepare("pragma user_version").get()?.user_version);
  if (version <= MIGRATIONS.length) return version;
  throw new UsageError(`The collection in ${dir} was written by a newer bowerbird. Upgrade to open it.`);
}

/** The system frees it however the process ends. It is a file of its own, so that readers are not shut out. */
function takeLock(dir: string, timeout = 200): DatabaseSync {
  const lock = new DatabaseSync(join(dir, STATE_FOLDER, "lock"), { timeout });
  try {
    lock.exec("begin exclusive");
    return lock;
  } catch (cause) {
    lock.close();
    if ((cause as { errcode?: number }).errcode !== SQLITE_BUSY) throw cause;
    const note = join(dir, STATE_FOLDER, "writer");
    const holder = existsSync(note) ? readFileSync(note, "utf8") : "another run";
    throw new UsageError(`The collection in ${dir} is being written by ${holder}. Wait for it, or use another --dir.`, {
      cause,
    });
  }
}

export function hasWriter(dir: string): boolean {
  try {
    takeLock(dir, 0).close();
    return false;
  } catch (error) {
    return error instanceof UsageError;
  }
}
