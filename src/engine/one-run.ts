import { resolve } from "node:path";
import { findBrowsers } from "../browser/find.ts";
import { Database } from "../collection/database.ts";
import { jobsIn } from "../collection/jobs.ts";
import { storedHeaders } from "../collection/stored-headers.ts";
import { UsageError } from "../errors.ts";
import { checkWhereabouts, notResumed } from "../settings/cluster.ts";
import { parseHosts } from "../settings/hosts.ts";
import { parseSetting } from "../settings/parse.ts";
import type { Options } from "../settings/resolve.ts";
import { headersIn, Secrets } from "../settings/secrets.ts";
import { SETTINGS } from "../settings/table.ts";
import { quote } from "../settings/wording.ts";
import { type JobOptions, resume, type ResumeOptions, startJob } from "./commands.ts";
import type { Report, Run } from "./events.ts";
import { type Emit, startRun } from "./run.ts";

type Ways<Given> = {
  start(options: Given): Run;
  rehearse(options: Given, emit: Emit): Promise<Report>;
};

export function startOnce(command: string, given: JobOptions): Run {
  if (given.cluster !== undefined)
    return startRun(async (emit) => (await import("../cluster/commands.ts")).runShared(command, given, emit));
  return startRun((emit) =>
    runOnce(given, hidingSecrets(emit, headersOf(given)), {
      start: (options) => startJob(command, options),
      rehearse: async (options, tell) => (await import("./dry-run.ts")).rehearseJob(command, options, tell),
    }),
  );
}

export function resumeOnce(given: ResumeOptions): Run {
  return startRun(async (emit) => {
    if (given.cluster !== undefined) throw notResumed();
    const dir = resolve(checkWhereabouts(given).dir!);
    if (given.browser === undefined) await refuseStoredProgram(dir);
    return await runOnce(given, hidingSecrets(emit, [...headersOf(given), ...(await storedHeaders(dir))]), {
      start: resume,
      rehearse: async (options, tell) => (await import("./dry-run.ts")).rehearseResume(options, tell),
    });
  });
}

/**
 * `dryRun` and `exec` come from the caller alone, and are neither stored with a job nor read from one: a collection
 * may come from someone else.
 */
async function runOnce<Given extends JobOptions | ResumeOptions>(
  given: Given,
  emit: Emit,
  ways: Ways<Given>,
): Promise<Report> {
  const { dryRun = false, exec, signal } = given;
  const options = { ...given, dryRun: undefined, exec: undefined };
  const command = exec === undefined ? undefined : (parseSetting(SETTINGS.exec, exec, "--exec") as string[]);
  if (parseSetting(SETTINGS.dryRun, dryRun, "--dry-run")) return await ways.rehearse(options, emit);
  if (command) return await (await import("./exec.ts")).withExec(command, () => ways.start(options), emit, signal);
  const run = ways.start(options);
  for await (const event of run) if (event.event !== "done") emit(event);
  return await run;
}

/** A stored `browser` names a program too, so it is run only if it is one that we would have found ourselves. */
async function refuseStoredProgram(dir: string): Promise<void> {
  using db = Database.forReading(dir);
  for (const { browser } of (await jobsIn(db).unfinished()).map(({ settings }) => settings)) {
    if (browser === undefined) continue;
    const [[named], installed] = await Promise.all([findBrowsers(browser), findBrowsers()]);
    if (installed.some(({ path }) => path === named?.path)) continue;
    throw new UsageError(
      `A job in ${dir} would run ${quote(browser)} as its browser. If you trust that, name it with --browser.`,
    );
  }
}

function headersOf({ header = [], hosts = {} }: Options): string[] {
  return headersIn({ header: parseSetting(SETTINGS.header, header, "--header") as string[], hosts: parseHosts(hosts) });
}

function hidingSecrets(emit: Emit, headers: readonly string[]): Emit {
  if (headers.length === 0) return emit;
  const secrets = new Secrets().addHeaders(headers);
  return (event) => emit(secrets.hideInFields(event));
}
