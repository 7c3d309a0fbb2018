import { resolve } from "node:path";
import { Database, requireCollection } from "../collection/database.ts";
import { jobsIn } from "../collection/jobs.ts";
import type { Job } from "../collection/types.ts";
import { UsageError } from "../errors.ts";
import type { gallery } from "../settings/commands/gallery.ts";
import type { wander } from "../settings/commands/wander.ts";
import { type Options, optionsFor, resolveSettings } from "../settings/resolve.ts";
import type { OptionsOf } from "../settings/setting.ts";
import type { GallerySettings, Settings, WanderSettings } from "../settings/types.ts";
import { kebabCase } from "../settings/wording.ts";
import { readTargets } from "../targets/read-targets.ts";
import type { Hooks } from "./context.ts";
import type { Report, Run } from "./events.ts";
import { readInputs } from "./inputs.ts";
import type { JobEnd } from "./job.ts";
import { type Emit, startRun } from "./run.ts";
import { addCounts, Tallies } from "./tallies.ts";

/** `seeds` are URLs, URLs with ranges, or paths of seed files. */
export type JobOptions = Options & Hooks & { readonly seeds: readonly (string | URL)[] };

export type OwnOptions = { gallery: OptionsOf<typeof gallery.own>; wander: OptionsOf<typeof wander.own> };

/** Options given here override those that each job has stored. A command's own options reach only its jobs. */
export type ResumeOptions = Options & OwnOptions["gallery"] & OwnOptions["wander"] & Hooks & { readonly dir: string };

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
  const { runJob } = await import("./job.ts");
  const tallies = new Tallies();
  const end: JobEnd = { ended: "finished", pending: 0, leftOut: {} };
  for (const job of jobs) {
    const { ended, limit, pending, leftOut } = await runJob({
      db,
      job,
      inputs: await readInputs(job.settings),
      hooks,
      tallies,
      emit,
    });
    end.pending += pending;
    addCounts(end.leftOut, leftOut);
    if (ended !== "finished") Object.assign(end, { ended }, limit && { limit });
    if (ended === "interrupted" || ended === "disk-full") break;
  }
  const { total, rendered, seeds } = tallies;
  const ok = Object.keys(total.failed).length === 0 && end.ended !== "max-errors" && end.ended !== "disk-full";
  return { ...total, ...end, dir, ok, rendered, seeds, seconds: (performance.now() - began) / 1000 };
}
