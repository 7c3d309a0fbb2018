import type { Reason } from "../reasons.ts";
import { all, get, type Steps } from "./catalog.ts";
import { mirroredFiles, mirrorProgress, mirrorRecords } from "./entry-reports.ts";
import { type Collection, openCollection, type Place } from "./open.ts";
import { RECORD, RECORD_TABLES } from "./record-sql.ts";
import type { ExportRecord, JobStatus, Status } from "./records.ts";

/** The state of a collection. It may be read while a run writes it. */
export async function status(place: Place): Promise<Status> {
  await using collection = await openCollection(place, { scans: true });
  const { dir, catalog, local, cluster } = collection;
  const totals = (await catalog.look(() =>
    get<{ files: number; bytes: number }>("select count(*) as files, coalesce(sum(bytes), 0) as bytes from files"),
  ))!;
  const mirrored = local ? mirroredFiles(local) : { files: 0, bytes: 0 };
  return {
    dir,
    files: totals.files + mirrored.files,
    bytes: totals.bytes + mirrored.bytes,
    running: await collection.isRunning(),
    jobs: await jobStatuses(collection),
    ...(cluster && { workers: await cluster.workers() }),
  };
}

export function jobStatuses({ catalog, local }: Collection): Promise<JobStatus[]> {
  return catalog.look(function* () {
    const jobs = yield* all<{ id: number; command: string; finished: number; round: number }>(
      "select id, command, finished, round from jobs order by id",
    );
    const statuses: JobStatus[] = [];
    for (const { id, command, finished, round } of jobs) {
      const seeds = yield* all<{ url: string }>("select url from seeds where job = :id order by id", { id });
      const mirror = command === "mirror" ? local : undefined;
      statuses.push({
        command,
        seeds: seeds.map(({ url }) => url),
        finished: finished === 1,
        pages: mirror ? mirrorProgress(mirror, "directory", round) : yield* progressOf("pages", id, round),
        pictures: mirror ? mirrorProgress(mirror, "file", round) : yield* progressOf("pictures", id, round),
      });
    }
    return statuses;
  });
}

function* progressOf(table: "pages" | "pictures", job: number, round: number): Steps<JobStatus["pages"]> {
  const current = `from ${table} where job = :job and round = :round and detail is distinct from 'landing'`;
  // Nearly all rows are done, and counting them apart saves sorting them.
  const { done } = (yield* get<{ done: number }>(`select count(*) as done ${current} and state = 'done'`, {
    job,
    round,
  }))!;
  const progress: JobStatus["pages"] = { done, pending: 0, skipped: {}, failed: {} };
  const rows = yield* all<{ state: string; reason: Reason; count: number }>(
    `select state, reason, count(*) as count ${current} and state not in ('done', 'left') group by state, reason`,
    { job, round },
  );
  for (const { state, reason, count } of rows) {
    if ((state === "skipped" || state === "failed") && reason !== "robots-unreachable") progress[state][reason] = count;
    else progress.pending += count;
  }
  return progress;
}

/** A record for each image or mirrored file of a collection, page by page, in flat memory. */
export async function* records(place: Place): AsyncGenerator<ExportRecord> {
  await using collection = await openCollection(place);
  yield* recordsOf(collection);
}

export async function* recordsOf({ catalog, local }: Collection): AsyncGenerator<ExportRecord> {
  yield* catalog.scan<ExportRecord>(
    `select ${RECORD} from ${RECORD_TABLES} order by pictures.id /* postgres: , candidates.id */`,
  );
  for (const row of local ? mirrorRecords(local) : []) yield { ...row };
}
