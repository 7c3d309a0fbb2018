import { resolve } from "node:path";
import { Database, requireCollection } from "../collection/database.ts";
import { jobsIn } from "../collection/jobs.ts";
import { scratchCopy } from "../collection/scratch-copy.ts";
import { UsageError } from "../errors.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { GallerySettings, Settings, WanderSettings } from "../settings/types.ts";
import { readTargets } from "../targets/read-targets.ts";
import { type JobOptions, resume, type ResumeOptions } from "./commands.ts";
import type { Report, RunEvent, Tally } from "./events.ts";
import { readInputs } from "./inputs.ts";
import type { Emit } from "./run.ts";

type Saved = Extract<RunEvent, { event: "saved" }>;

/** Enters the job in its collection with all its work still to do, and does that work on a copy. */
export async function rehearseJob(command: string, options: JobOptions, emit: Emit): Promise<Report> {
  const settings: Settings & Partial<GallerySettings & WanderSettings> = resolveSettings(command, options);
  const targets = await readTargets(options.seeds, settings.inputFile);
  if (settings.select && !options.choose) throw new UsageError("select needs someone to ask. Pass a choose hook.");
  await readInputs(settings);
  using db = Database.forWriting(settings.dir);
  const { id } = await jobsIn(db).start(command, targets, settings);
  const { filter, visit, signal, choose, stopSearching } = options;
  return await rehearse(db, [id], { filter, visit, signal, choose, stopSearching, dir: settings.dir }, emit);
}

export async function rehearseResume(options: ResumeOptions, emit: Emit): Promise<Report> {
  const dir = resolve(options.dir);
  requireCollection(dir);
  using db = Database.forWriting(dir);
  const jobs = await jobsIn(db).unfinished();
  if (jobs.some(({ command }) => command === "mirror")) {
    throw new UsageError(`${dir} has an unfinished mirror, which has no --dry-run. Use --index-only.`);
  }
  const ids = jobs.map(({ id }) => id);
  return await rehearse(db, ids, { ...options, dir }, emit);
}

/** Only its bytes tell whether a picture passes the filter and is new, so this is a real run whose files are dropped. */
async function rehearse(db: Database, jobs: readonly number[], options: ResumeOptions, emit: Emit): Promise<Report> {
  const { dir } = options;
  using copy = scratchCopy(db, dir, jobs);
  // Held back to the end, as a better version may yet replace any of them.
  const taken = new Map<string, Saved>();
  const run = resume({ ...options, dir: copy.dir });
  for await (const event of run) {
    if (event.event === "saved") taken.set(event.path, event);
    else if (event.event === "replaced") taken.delete(event.path);
    else if (event.event !== "done") emit(event.event === "start" ? { ...event, dir } : event);
  }
  for (const { url, seed, page, path, width, height, bytes } of taken.values()) {
    const detail = `it would be saved as ${path} (${width}×${height}, ${bytes} bytes)`;
    emit({ event: "skipped", kind: "image", url, seed, page, reason: "dry-run", detail });
  }
  const report = await run;
  return { ...unsaved(report), dir, seeds: report.seeds.map(unsaved) };
}

function unsaved<T extends Tally>(tally: T): T {
  return {
    ...tally,
    saved: 0,
    bytes: 0,
    skipped: { ...tally.skipped, ...(tally.saved > 0 && { "dry-run": tally.saved }) },
  };
}
