import pg from "pg";
import type { Values } from "../../collection/catalog.ts";
import { numbered } from "../../collection/dialects.ts";

type Prepared = { readonly name: string; readonly text: string; readonly names: readonly string[] };

const { INT8, NUMERIC, JSON: JSON_TYPE } = pg.types.builtins;
/** As SQLite gives them. */
const TYPES = new pg.TypeOverrides();
for (const type of [INT8, NUMERIC]) TYPES.setTypeParser(type, Number);
TYPES.setTypeParser(JSON_TYPE, String);

const prepared = new Map<string, Prepared>();

/** One of the catalog's queries in the driver's terms. */
export function statementOf(sql: string, values: Values): pg.QueryConfig {
  const { name, text, names } = prepared.getOrInsertComputed(sql, prepare);
  return { name, text, types: TYPES, values: names.map((each) => bindable(values[each])) };
}

function prepare(sql: string): Prepared {
  return { name: `bowerbird-${prepared.size}`, ...numbered(sql, "postgres") };
}

/** PostgreSQL refuses NUL in text. Half a surrogate pair becomes U+FFFD too, on its way to UTF-8. */
function bindable(value: Values[string]): unknown {
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}
