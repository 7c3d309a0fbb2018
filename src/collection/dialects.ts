import { hash } from "node:crypto";

export type Dialect = "sqlite" | "postgres";

/** PostgreSQL refuses an index entry of more than about 2,700 bytes. */
const LONGEST_KEY = 600;
/** Text and casts, which are passed over, or the name of a value. */
const PLACEHOLDER = /'[^']*'|::|:([a-z]\w*)/gi;
/** In JSON: an escaped backslash, which is passed over, or the escape of NUL or of half a surrogate pair. */
const UNREADABLE_ESCAPE = /\\(?:\\|(u0000|ud[89a-f]..))/g;

/** Where the two databases differ, a query has a comment that starts with `sqlite:` or `postgres:` and is SQL to that one. */
export function inDialect(sql: string, dialect: Dialect): string {
  return sql.replaceAll(/\/\* (sqlite|postgres): (.*?) \*\//gs, (_, own, text: string) =>
    own === dialect ? text : "",
  );
}

/** The query with numbers for the names of its values, which are bound faster, and those names in order. */
export function numbered(sql: string, dialect: Dialect): { text: string; names: string[] } {
  const names: string[] = [];
  const text = inDialect(sql, dialect).replaceAll(PLACEHOLDER, (whole, name?: string) =>
    name === undefined ? whole : `${dialect === "sqlite" ? "?" : "$"}${names.indexOf(name) + 1 || names.push(name)}`,
  );
  return { text, names };
}

export function either(sqlite: string, postgres: string): string {
  return `/* sqlite: ${sqlite} *//* postgres: ${postgres} */`;
}

/** Follows an integer, and holds if that is in `list`, which is JSON. */
export function among(list: string): string {
  return either(`in (select value from json_each(${list}))`, `= any(translate(${list}, '[]', '{}')::bigint[])`);
}

/** What the index of candidates holds of a URL. */
export function indexed(url: string): string {
  return either(url, `left(${url}, ${LONGEST_KEY})`);
}

export const IS_CANDIDATE = `candidates.url = :url /* postgres: and left(candidates.url, ${LONGEST_KEY}) = left(:url, ${LONGEST_KEY}) */`;

/** `text`, or if an index could not hold that, its start and its hash. */
export function asKey(text: string): string {
  return text.length <= LONGEST_KEY ? text : `${text.slice(0, LONGEST_KEY).toWellFormed()} ${hash("sha256", text)}`;
}

/** No real host has so long a name, so nothing is lost by cutting it. */
export function asLane(origin: string): string {
  return origin.length <= LONGEST_KEY ? origin : origin.slice(0, LONGEST_KEY);
}

/** JSON that both databases can look into. What no text may hold in PostgreSQL becomes U+FFFD. */
export function asJson(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes("\\u") ? json.replaceAll(UNREADABLE_ESCAPE, (whole, bad) => (bad ? "\uFFFD" : whole)) : json;
}
