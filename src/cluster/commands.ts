import { remainderOf } from "../collection/frontier.ts";
import { type JobOptions, reportOf } from "../engine/commands.ts";
import type { Hooks } from "../engine/context.ts";
import type { Report } from "../engine/events.ts";
import { readInputs } from "../engine/inputs.ts";
import type { Emit } from "../engine/run.ts";
import { Tallies } from "../engine/tallies.ts";
import { UsageError } from "../errors.ts";
import { type WorkerSettings, workerSettingsOf } from "../settings/worker.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { headersIn, Secrets } from "../settings/secrets.ts";
import type { GallerySettings, Settings } from "../settings/types.ts";
import { readTargets } from "../targets/read-targets.ts";
import { talliesOf } from "./report.ts";
import { readCarried } from "./work/inputs.ts";
import type { Crew } from "./work/work-shift.ts";
import { submit } from "./submit.ts";
import { type Goal, Worker } from "./worker.ts";

export type WorkerOptions = WorkerSettings & Pick<Hooks, "signal" | "visit">;

type Resolved = Settings & Partial<GallerySettings> & { cluster: string; dryRun: boolean; exec?: unknown };

/** Stores a job in a cluster, works on it as any worker does, and reports what all of them did. */
export async function runShared(command: string, options: JobOptions, emit: Emit): Promise<Report> {
  const { cluster, browser, sandbox, ...shared } = resolveSettings(command, options) as Resolved;
  const settings = { ...shared, sandbox: true };
  refuseWhatStaysHere(settings, options);
  const targets = await readTargets(options.seeds);
  const { cookies } = (await readInputs(settings)).signIn;
  const namesDir = options.dir !== undefined;
  const submission = { command, targets, settings, namesDir, cookies, files: await readCarried(settings) };
  const { signal, visit } = options;
  const crew = { own: { browser, sandbox }, hooks: { signal, visit }, tallies: new Tallies({ isAlone: false }), emit };
  const report = reporter(crew, true);
  const served = await new Worker<Report>(cluster, crew).serve(async (session) => {
    const { id } = await submit(session, submission);
    return { job: id, dir: namesDir ? settings.dir : undefined, report };
  }, false);
  return served ?? interrupted(crew, settings.dir);
}

/** Joins the jobs of a cluster, and reports this worker's own part. */
export async function runWorker({ signal, visit, ...given }: WorkerOptions, emit: Emit): Promise<Report> {
  const { cluster, dir, stay = false, ...own } = workerSettingsOf(given);
  const crew = { own, hooks: { signal, visit }, tallies: new Tallies({ isAlone: false }), emit };
  const goal = { dir, stays: stay, report: reporter(crew, false) };
  return (
    (await new Worker<Report>(cluster, crew).serve(() => Promise.resolve(goal), stay)) ?? interrupted(crew, dir ?? "")
  );
}

function reporter({ tallies }: Crew, isOfAll: boolean): Goal<Report>["report"] {
  const began = performance.now();
  return async ({ postgres }, run, ending, dir) => {
    const { study } = postgres.catalog();
    const isWhole = isOfAll && run.ending !== undefined;
    const counted = isWhole ? await study(() => talliesOf(run)) : tallies;
    // On a large job these counts take a while, so only those who would show them ask.
    const left = isOfAll ? await study(() => remainderOf(run.job)) : { pending: 0, leftOut: {} };
    const secrets = new Secrets().addHeaders(headersIn(run.job.settings));
    const report = { ...secrets.hideInFields(reportOf(counted, { ...left, ...ending }, dir, began)), dir };
    // What failed is the job's to report, and no fault of a worker's.
    return {
      ...report,
      shared: isWhole ? "whole" : "part",
      ok: report.ok || (!isOfAll && ending.ended !== "max-errors" && ending.ended !== "disk-full"),
    };
  };
}

function interrupted({ tallies }: Crew, dir: string): Report {
  return {
    ...reportOf(tallies, { ended: "interrupted", pending: 0, leftOut: {} }, dir, performance.now()),
    shared: "part",
  };
}

/** These need the one process, or the one person, that other workers do not have. */
function refuseWhatStaysHere({ dryRun, exec, select, show }: Omit<Resolved, "cluster">, { filter }: Hooks): void {
  const given = { "--dry-run": dryRun, "--exec": exec, "--select": select, "--show": show, "A filter hook": filter };
  const [name] = Object.entries(given).find(([, value]) => value) ?? [];
  if (name) throw new UsageError(`${name} works on one machine only. Drop it, or --cluster.`);
}
