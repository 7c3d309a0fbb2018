import { resolve } from "node:path";
import { Database, requireCollection } from "../collection/database.ts";
import { ignoredIn } from "../collection/ignored.ts";
import { jobsIn } from "../collection/jobs.ts";
import type { Job } from "../collection/types.ts";
import { UsageError } from "../errors.ts";
import type { gallery } from "../settings/commands/gallery.ts";
import type { mirror } from "../settings/commands/mirror.ts";
import type { wander } from "../settings/commands/wander.ts";
import { type Options, optionsFor, resolveSettings } from "../settings/resolve.ts";
import type { OptionsOf } from "../settings/setting.ts";
import type { GallerySettings, MirrorSettings, Settings, WanderSettings } from "../settings/types.ts";
import { kebabCase } from "../settings/wording.ts";
import { readTargets } from "../targets/read-targets.ts";
import { readSession, saveSession } from "../targets/session.ts";
import type { Hooks } from "./context.ts";
import type { Report, Run } from "./events.ts";
import { readInputs } from "./inputs.ts";
import type { JobEnd } from "./job.ts";
import { type Emit, startRun } from "./run.ts";
import { addCounts, Tallies } from "./tallies.ts";

/** `seeds` are URLs, URLs with ranges, or paths of seed files. */
export type JobOptions = Options & Hooks & { readonly seeds: readonly (string | URL)[] };

export type OwnOptions = {
  gallery: OptionsOf<typeof gallery.own>;
  wander: OptionsOf<typeof wander.own>;
  mirror: OptionsOf<typeof mirror.own>;
};

/** Options given here override those that each job has stored. A command's own options reach only its jobs. */
export type ResumeOptions = Options &
  OwnOptions["gallery"] &
  OwnOptions["wander"] &
  OwnOptions["mirror"] &
  Hooks & { readonly dir: string };

export function startJob(command: string, options: JobOptions): Run {
  return startRun(async (emit) => {
    const settings: Settings & Partial<GallerySettings & WanderSettings> = resolveSettings(command, options);
    const targets = await readTargets(options.seeds, settings.inputFile);
    if (settings.select && !options.choose) throw new UsageError("select needs someone to ask. Pass a choose hook.");
    // Bad input is refused before a folder is made.
    await readInputs(settings);
    using db = Database.forWriting(settings.dir);
    return await runJobs(db, settings.dir, [await jobsIn(db).start(command, targets, settings)], options, emit);
  });
}

/** A folder has one mirror job, whose targets are those of its targets.txt. */
export function startMirror(options: JobOptions): Run {
  return startRun(async (emit) => {
    if (options.dir === undefined) throw new UsageError("mirror needs a folder for the files. Pass a dir.");
    const settings = resolveSettings("mirror", options) as MirrorSettings;
    if (settings.indexDebug && !options.inspect)
      throw new UsageError("indexDebug needs a prompt. Pass an inspect hook.");
    const session = await readSession(settings, options.seeds.length > 0 ? await readTargets(options.seeds) : []);
    await readInputs(settings);
    using db = Database.forWriting(settings.dir);
    await saveSession(session);
    // The text files hold the mirrors and proxies from now on, and the rest is for this run alone.
    const lasting = { ...settings, mirror: [], proxy: [], indexOnly: false, downloadOnly: false, indexDebug: false };
    const job = await jobsIn(db).start("mirror", [], lasting, settings.downloadOnly);
    return await runJobs(db, settings.dir, [{ ...job, settings }], options, emit);
  });
}

/** Goes on with every unfinished job of a collection, and retries what failed. */
export function resume(options: ResumeOptions): Run {
  return startRun(async (emit) => {
    const dir = resolve(options.dir);
    requireCollection(dir);
    using db = Database.forWriting(dir);
    const jobs = (await jobsIn(db).unfinished()).map((job) => ({
      ...job,
      settings: resolveSettings(job.command, { ...job.settings, ...optionsFor(job.command, options), dir }),
    }));
    refuseUnused(options, jobs);
    // A walk may never end, so it goes last.
    const inOrder = jobs.toSorted((a, b) => Number(a.command === "wander") - Number(b.command === "wander"));
    return await runJobs(db, dir, inOrder, options, emit);
  });
}

function refuseUnused(options: ResumeOptions, jobs: readonly Job[]): void {
  const isUsed = (name: string): boolean => jobs.some(({ command }) => name in optionsFor(command, options));
  const [unused] = Object.entries(options).find(([name, value]) => value !== undefined && !isUsed(name)) ?? [];
  if (unused === undefined || jobs.length === 0) return;
  throw new UsageError(`No unfinished job in ${options.dir} takes --${kebabCase(unused)}. Leave it out.`);
}

async function runJobs(db: Database, dir: string, jobs: readonly Job[], hooks: Hooks, emit: Emit): Promise<Report> {
  const began = performance.now();
  const tallies = new Tallies();
  const end: JobEnd = { ended: "finished", pending: 0, leftOut: {} };
  for (const job of jobs) {
    // A mirror has no use for the image libraries, which are slow to load.
    const { runJob } = await (job.command === "mirror" ? import("./mirror/job.ts") : import("./job.ts"));
    const { ended, limit, pending, leftOut } = await runJob({
      db,
      job,
      inputs: await readInputs(job.settings, ignoredIn(db)),
      hooks,
      tallies,
      emit,
    });
    end.pending += pending;
    addCounts(end.leftOut, leftOut);
    if (ended !== "finished") Object.assign(end, { ended }, limit && { limit });
    if (ended === "interrupted" || ended === "disk-full") break;
  }
  const mirrored = jobs.length === 1 && jobs[0]!.command === "mirror";
  return { ...reportOf(tallies, end, dir, began), ...(mirrored && { mirrored }) };
}

export function reportOf({ total, rendered, seeds }: Tallies, end: JobEnd, dir: string, began: number): Report {
  const ok = Object.keys(total.failed).length === 0 && end.ended !== "max-errors" && end.ended !== "disk-full";
  return { ...total, ...end, dir, ok, rendered, seeds, seconds: (performance.now() - began) / 1000 };
}
