import { resolve } from "node:path";
import { Database, requireCollection } from "../collection/database.ts";
import { jobsIn } from "../collection/jobs.ts";
import type { Job } from "../collection/types.ts";
import { type Options, resolveSettings } from "../settings/resolve.ts";
import { readTargets } from "../targets/read-targets.ts";
import type { Hooks } from "./context.ts";
import type { Report, Run } from "./events.ts";
import type { JobEnd } from "./job.ts";
import { type Emit, startRun } from "./run.ts";
import { readSignIn } from "./sign-in.ts";
import { addCounts, Tallies } from "./tallies.ts";

/** `seeds` are URLs, URLs with ranges, or paths of seed files. */
export type JobOptions = Options & Hooks & { readonly seeds: readonly (string | URL)[] };

/** Options given here override those that each job has stored. */
export type ResumeOptions = Options & Hooks & { readonly dir: string };

export function startJob(command: string, options: JobOptions): Run {
  return startRun(async (emit) => {
    const settings = resolveSettings(command, options);
    const targets = await readTargets(options.seeds);
    // Bad input is refused before a folder is made.
    await readSignIn(settings);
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
    const overrides = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    const jobs = (await jobsIn(db).unfinished()).map((job) => ({
      ...job,
      settings: resolveSettings(job.command, { ...job.settings, ...overrides, dir }),
    }));
    return await runJobs(db, dir, jobs, options, emit);
  });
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
      signIn: await readSignIn(job.settings),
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
