/** Bound by name, as in `:job`. Those that a query does not name are ignored, and a boolean is 0 or 1. */
export type Values = Readonly<Record<string, string | number | boolean | Uint8Array | null | undefined>>;

/** One statement, to be run once for each of `values`. */
export type Step = {
  readonly gives: "all" | "get" | "run" | "lock";
  readonly sql: string;
  readonly values: readonly Values[];
};

/**
 * Work on a catalog, written once for both databases: it yields its statements and is handed their results. SQLite
 * runs it through without a pause. PostgreSQL awaits each step, and may start the work again, so it has no other effects.
 */
export type Steps<T> = Generator<Step, T, unknown[]>;

export type Transact = <T>(work: () => Steps<T>) => Promise<T>;

export type Catalog = {
  readonly look: Transact;
  /** As `look`, with all the steps on one snapshot. */
  readonly study: Transact;
  /** Runs `work` whole or not at all, and commits it. */
  readonly change: Transact;
  /** For work that a crash may undo, as it is then done again. */
  readonly changeSoon: Transact;
  /** The rows of one snapshot, in flat memory. `prepare` may fill temporary tables for the query. */
  scan<Row>(sql: string, prepare?: () => Steps<void>): AsyncGenerator<Row>;
};

export function* all<Row>(sql: string, values: Values = {}): Steps<Row[]> {
  return (yield { gives: "all", sql, values: [values] })[0] as Row[];
}

export function* get<Row>(sql: string, values: Values = {}): Steps<Row | undefined> {
  return (yield { gives: "get", sql, values: [values] })[0] as Row | undefined;
}

/** The number of rows changed. */
export function* run(sql: string, values: Values = {}): Steps<number> {
  return (yield { gives: "run", sql, values: [values] })[0] as number;
}

/** Across a network, the whole list takes one round trip. */
export function* getEach<Row>(sql: string, values: readonly Values[]): Steps<(Row | undefined)[]> {
  return values.length === 0 ? [] : ((yield { gives: "get", sql, values }) as (Row | undefined)[]);
}

export function* runEach(sql: string, values: readonly Values[]): Steps<number[]> {
  return values.length === 0 ? [] : ((yield { gives: "run", sql, values }) as number[]);
}

/** A statement that only takes locks. SQLite has one writer, and passes over it. */
export function* lock(sql: string, values: readonly Values[]): Steps<void> {
  if (values.length > 0) yield { gives: "lock", sql, values };
}

type Methods = Record<string, (...args: never[]) => Steps<unknown>>;

export type Bound<T extends Methods> = {
  [Name in keyof T]: (...args: Parameters<T[Name]>) => Promise<ReturnType<T[Name]> extends Steps<infer R> ? R : never>;
};

/** Makes each of `methods` a transaction of its own. */
export function bound<T extends Methods>(transact: Transact, methods: T): Bound<T> {
  const entries = Object.entries(methods).map(([name, method]) => [
    name,
    (...args: never[]) => transact(() => method(...args)),
  ]);
  return Object.fromEntries(entries) as Bound<T>;
}
