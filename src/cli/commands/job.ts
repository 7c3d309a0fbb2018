import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { notOnCluster } from "../../settings/cluster.ts";
import { groupsOf, outputOf, settingsOf, type JOB_COMMANDS } from "../../settings/commands/index.ts";
import { headersIn } from "../../settings/secrets.ts";
import type { JobCommand } from "../../settings/setting.ts";
import { absolutePath } from "../../settings/text-kinds.ts";
import { requireTerminal } from "../checklist.ts";
import { configFor, configOption, hostsBelow, loadConfig } from "../config.ts";
import { addFlags, type Given } from "../flags.ts";
import { hideHeaderValues } from "../output/safe-text.ts";
import { refuseCluster, refuseMistypedCommand } from "../usage-errors.ts";

type Job = JobCommand & { readonly name: (typeof JOB_COMMANDS)[number]["name"] };

const TARGET = "A URL, a URL with ranges such as [001-120], or a file of URLs (- is standard input)";

/** The subcommand for a job, which runs the library function of the same name. */
export function jobCommand(job: Job): Command {
  const command = new Command(job.name)
    .description(job.summary)
    .addOption(configOption())
    .addHelpText("after", `\nExamples:\n  ${job.examples.join("\n  ")}`);
  if (job.takesDir) command.argument("<dir>", "Folder for the files").argument("[target...]", TARGET);
  else command.argument(job.own?.inputFile ? "[target...]" : "<target...>", TARGET);
  if (job.hasManual) addManual(command);
  const flags = addFlags(command, { ...groupsOf(job), ...(job.takesDir && { Files: {} }) }, job);
  const outputFlags = addFlags(command, { Output: outputOf(job) }, job);
  if (!settingsOf(job).cluster) refuseCluster(command, () => notOnCluster(job.name));
  let verbosity = 0;
  command.on("option:verbose", () => verbosity++);

  return command.action(async () => {
    const seeds = [...command.args];
    if (job.takesDir) flags.dir = seeds.shift();
    else refuseMistypedCommand(seeds[0], command);

    const config = await loadConfig(command.opts<{ config?: string }>().config);
    const hosts = hostsBelow(config, flags);
    const options: Given = { ...configFor(config, job.name, settingsOf(job), job.fromSectionOnly), ...flags, hosts };
    hideHeaderValues(headersIn(options));

    const output = [configFor(config, job.name, outputOf(job)), outputFlags] as const;
    if (job.name === "wander") settleWanderOutput(options, output);
    if (job.name === "mirror" && (verbosity > 1 || outputFlags.debug || options.traceRequests))
      options.traceRequests = outputFlags.debug = true;
    if (options.select) requireTerminal();

    const [library, { showRun }] = await Promise.all([import("../../index.ts"), import("../show-run.ts")]);
    await showRun(
      output,
      ({ choose, inspect, ...signals }) => {
        // Or Ctrl-C would wait for the end of a list that is being typed.
        if ([seeds, options.inputFile].flat().includes("-"))
          signals.signal.addEventListener("abort", () => process.stdin.destroy());
        const asking = {
          choose: options.select ? choose : undefined,
          inspect: options.indexDebug ? inspect : undefined,
        };
        return library[job.name]({ ...options, ...signals, ...asking, seeds, dir: options.dir as string });
      },
      {
        quietIsSilent: job.name === "wander",
        isDry: options.dryRun === true,
        cluster: options.cluster as string | undefined,
      },
    );
  });
}

/** A walk keeps its log with its pictures, and under --debug the pages that it could not read. */
function settleWanderOutput(options: Given, [config, flags]: readonly [Given, Given]): void {
  const { logfile, debug } = { ...config, ...flags };
  if (typeof logfile === "string") flags.logfile = absolutePath(logfile, options.dir as string | undefined);
  if (debug) options.keepUnreadable ??= true;
}

function addManual(command: Command): void {
  command.option("--man", "Show the manual").on("option:man", () => {
    const manual = readFileSync(new URL(`../../../docs/${command.name()}.md`, import.meta.url), "utf8");
    process.stdout.write(`${manual}\n${command.helpInformation()}`);
    throw new CommanderError(0, "commander.helpDisplayed", "");
  });
}
