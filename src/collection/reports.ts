import { resolve } from "node:path";
import type { Reason } from "../reasons.ts";
import { Database, hasWriter } from "./database.ts";
import { mirroredFiles, mirrorProgress, mirrorRecords } from "./entry-reports.ts";
import { RECORD, RECORD_TABLES } from "./record-sql.ts";
import type { ExportRecord, JobStatus, Status } from "./records.ts";

/** Halves the time of a scan of a large table. Exports go without, as it counts towards their memory. */
export const MAP_INTO_MEMORY = "pragma mmap_size = 2000000000";

/** The state of the collection in `dir`. It may be read while a run writes it. */
export function status(dir: string): Promise<Status> {
  return Promise.try(() => {
    using db = Database.forReading(dir);
    db.get(MAP_INTO_MEMORY);
    const totals = db.get<{ files: number; bytes: number }>(
      "select count(*) as files, total(bytes) as bytes from files",
    )!;
    const mirrored = mirroredFiles(db);
    const jobs = db.all<{ id: number; command: string; finished: number; round: number }>(
      "select id, command, finished, round from jobs",
    );
    return {
      dir: resolve(dir),
      files: totals.files + mirrored.files,
      bytes: totals.bytes + mirrored.bytes,
      running: hasWriter(dir),
      jobs: jobs.map(({ id, command, finished, round }) => ({
        command,
        seeds: db
          .all<{ url: string }>("select url from seeds where job = :id order by id", { id })
          .map(({ url }) => url),
        finished: finished === 1,
        pages: command === "mirror" ? mirrorProgress(db, "directory", round) : progressOf(db, "pages", id, round),
        pictures: command === "mirror" ? mirrorProgress(db, "file", round) : progressOf(db, "pictures", id, round),
      })),
    };
  });
}

function progressOf(db: Database, table: "pages" | "pictures", job: number, round: number): JobStatus["pages"] {
  const current = `from ${table} where job = :job and round = :round and detail is not 'landing'`;
  // Nearly all rows are done, and counting them apart saves sorting them.
  const { done } = db.get<{ done: number }>(`select count(*) as done ${current} and state = 'done'`, { job, round })!;
  const progress: JobStatus["pages"] = { done, pending: 0, skipped: {}, failed: {} };
  const rows = db.all<{ state: string; reason: Reason; count: number }>(
    `select state, reason, count(*) as count ${current} and state not in ('done', 'left') group by state, reason`,
    { job, round },
  );
  for (const { state, reason, count } of rows) {
    if ((state === "skipped" || state === "failed") && reason !== "robots-unreachable") progress[state][reason] = count;
    else progress.pending += count;
  }
  return progress;
}

/** A record for each image or mirrored file of the collection in `dir`, page by page, in flat memory. */
export async function* records(dir: string): AsyncGenerator<ExportRecord> {
  using db = Database.forReading(dir);
  const rows = await db.read(() =>
    db.iterate<ExportRecord>(`select ${RECORD} from ${RECORD_TABLES} order by pictures.id`),
  );
  for (const row of rows) yield { ...row };
  for (const row of mirrorRecords(db)) yield { ...row };
}
