import { compileUrlPatterns } from "../settings/patterns.ts";
import type { Database } from "./database.ts";

export function ignoredPatterns(db: Database): string[] {
  return db.all<{ pattern: string }>("select pattern from ignored").map(({ pattern }) => pattern);
}

/** Whether `bowerbird ignore` has ruled a URL out. */
export function ignoredIn(db: Database): (url: string) => boolean {
  return compileUrlPatterns(ignoredPatterns(db));
}

/** Gives the URLs of a mirror whose state this changes. Call it within a transaction. */
export function setIgnored(db: Database, pattern: string, isIgnored: boolean): { url: string; kind: string }[] {
  db.run(
    isIgnored ? "insert or ignore into ignored values (:pattern)" : "delete from ignored where pattern = :pattern",
    { pattern },
  );
  const matches = ignoredIn(db);
  const changed = db
    .iterate<{ id: number; url: string; kind: string }>(
      `select id, url, kind from entries where round = (select round from jobs where command = 'mirror')
       and ${isIgnored ? "state not in ('ok', 'ignore')" : "state = 'ignore'"}`,
    )
    .filter(({ url }) => matches(url) === isIgnored)
    .toArray();
  const change = isIgnored ? { state: "ignore", reason: "ignored" } : { state: "todo" };
  for (const { id } of changed)
    db.run("update entries set state = :state, reason = :reason, detail = null where id = :id", { ...change, id });
  if (!isIgnored && changed.length > 0) db.run("update jobs set finished = 0 where command = 'mirror'");
  return changed;
}
