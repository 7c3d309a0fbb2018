import { join, resolve } from "node:path";
import { Database, requireCollection } from "../collection/database.ts";
import { ignoredPatterns, setIgnored } from "../collection/ignored.ts";
import { DATA_FOLDER, MirrorPaths } from "../collection/mirror-paths.ts";
import { UsageError } from "../errors.ts";
import { parseSetting } from "../settings/parse.ts";
import { pattern as kind } from "../settings/text-kinds.ts";
import { quote } from "../settings/wording.ts";

export type IgnoreOptions = {
  readonly dir: string;
  /** An RE2 pattern, looked for in each URL. */
  readonly pattern: string;
  /** Takes the pattern back. */
  readonly undo?: boolean;
};

export type IgnoreReport = {
  /** The files and directories of a mirror that left its queue, or came back to it. */
  readonly changed: number;
  /** All that now apply. */
  readonly patterns: readonly string[];
};

/** Has every later run in `dir` leave the URLs that match alone. It deletes nothing that was saved. */
export async function ignore({ dir: given, pattern, undo = false }: IgnoreOptions): Promise<IgnoreReport> {
  parseSetting({ kind, help: "" }, pattern, "ignore");
  const dir = resolve(given);
  requireCollection(dir);
  using db = Database.forWriting(dir);
  const known = ignoredPatterns(db);
  if (undo && !known.includes(pattern)) {
    const remedy = known.length > 0 ? `Name one of ${known.map(quote).join(", ")}.` : "Nothing is ignored there.";
    throw new UsageError(`${dir} does not ignore ${quote(pattern)}. ${remedy}`);
  }
  const changed = await db.write(() => setIgnored(db, pattern, !undo));
  if (!undo && changed.length > 0) {
    const paths = new MirrorPaths(join(dir, DATA_FOLDER));
    for (const entry of changed) if (entry.kind === "file") paths.unmark(new URL(entry.url));
  }
  return { changed: changed.length, patterns: ignoredPatterns(db) };
}
