import { parseSetting } from "../settings/parse.ts";
import { SETTINGS } from "../settings/table.ts";
import { type JobOptions, resume, type ResumeOptions, startJob } from "./commands.ts";
import type { Report, Run } from "./events.ts";
import { type Emit, startRun } from "./run.ts";

type Ways<Options> = {
  start(options: Options): Run;
  rehearse(options: Options, emit: Emit): Promise<Report>;
};

export function startOnce(command: string, given: JobOptions): Run {
  return withOneRunOptions(given, {
    start: (options) => startJob(command, options),
    rehearse: async (options, emit) => (await import("./dry-run.ts")).rehearseJob(command, options, emit),
  });
}

export function resumeOnce(given: ResumeOptions): Run {
  return withOneRunOptions(given, {
    start: resume,
    rehearse: async (options, emit) => (await import("./dry-run.ts")).rehearseResume(options, emit),
  });
}

/**
 * `dryRun` and `exec` come from the caller alone, and are neither stored with a job nor read from one: a collection
 * may come from someone else.
 */
function withOneRunOptions<Options extends JobOptions | ResumeOptions>(given: Options, ways: Ways<Options>): Run {
  const { dryRun, exec } = given;
  if (dryRun === undefined && exec === undefined) return ways.start(given);
  const options = { ...given, dryRun: undefined, exec: undefined };
  return startRun(async (emit) => {
    const command = exec === undefined ? undefined : (parseSetting(SETTINGS.exec, exec, "--exec") as string[]);
    if (parseSetting(SETTINGS.dryRun, dryRun ?? false, "--dry-run")) return await ways.rehearse(options, emit);
    if (command)
      return await (await import("./exec.ts")).withExec(command, () => ways.start(options), emit, given.signal);
    const run = ways.start(options);
    for await (const event of run) if (event.event !== "done") emit(event);
    return await run;
  });
}
