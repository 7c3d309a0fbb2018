import type { Reason } from "../reasons.ts";
import type { Database } from "./database.ts";
import { totalsOf, UNSETTLED } from "./entries.ts";
import type { EntryKind, EntryState } from "./entry-types.ts";
import type { ExportRecord, JobStatus } from "./records.ts";

const CURRENT = "round = (select round from jobs where command = 'mirror')";

export type StateRow = { url: string; modified: number | null; size: number | null; state: EntryState };

export function mirrorProgress(db: Database, kind: EntryKind, round: number): JobStatus["pages"] {
  const progress: JobStatus["pages"] = { done: 0, pending: 0, skipped: {}, failed: {} };
  for (const { state, count } of totalsOf(db, round).filter((total) => total.kind === kind && total.count > 0)) {
    if (state === "ok") progress.done += count;
    if (state === "todo" || state === "progress") progress.pending += count;
    if (state === "ignore") progress.skipped.ignored = count;
  }
  const rows = db.all<{ state: EntryState; reason: Reason; count: number }>(
    `select state, reason, count(*) as count from entries
     where ${UNSETTLED} and state <> 'progress' and round = :round and kind = :kind group by state, reason`,
    { round, kind },
  );
  for (const { state, reason, count } of rows) progress[state === "error" ? "failed" : "skipped"][reason] = count;
  return progress;
}

/** The files that the latest round has saved or found up to date. */
export function mirroredFiles(db: Database): { files: number; bytes: number } {
  return db.get(
    `select coalesce(sum(count), 0) as files, total(bytes) as bytes from entry_totals where ${CURRENT} and kind = 'file' and state = 'ok'`,
  )!;
}

export function mirrorRecords(db: Database): Iterable<ExportRecord> {
  return db.iterate(
    `select own.url, coalesce(parent.url, own.url) as page, seeds.url as seed,
       case own.state when 'ok' then 'saved' when 'error' then 'failed' when 'todo' then 'pending' when 'progress' then 'pending' else 'skipped' end as status,
       iif(own.state in ('todo', 'progress'), null, own.reason) as reason, own.held ->> 'path' as path, own.held ->> 'sha256' as sha256,
       null as type, null as width, null as height, own.size as bytes, null as verified,
       null as alt, null as title, null as caption, null as licence, null as credit, null as date, 1 as position
     from entries as own cross join seeds on seeds.id = own.seed left join entries as parent on parent.id = own.via
     where own.${CURRENT} and own.kind = 'file' order by own.id`,
  );
}

export function stateRows(db: Database, kind: EntryKind): Iterable<StateRow> {
  return db.iterate(`select url, modified, size, state from entries where ${CURRENT} and kind = :kind order by id`, {
    kind,
  });
}
