import { Command } from "commander";
import { groupsOf, settingsOf, type JOB_COMMANDS } from "../../settings/commands/index.ts";
import { OUTPUT } from "../../settings/output.ts";
import type { JobCommand } from "../../settings/setting.ts";
import { configFor, configOption, hostsBelow, loadConfig } from "../config.ts";
import { addFlags } from "../flags.ts";
import { hideHeaderValues } from "../output/safe-text.ts";
import { refuseMistypedCommand } from "../usage-errors.ts";

type Job = JobCommand & { readonly name: (typeof JOB_COMMANDS)[number]["name"] };

const TARGET = "A URL, a URL with ranges such as [001-120], or a file of URLs (- is standard input)";

/** The subcommand for a job, which runs the library function of the same name. */
export function jobCommand(job: Job): Command {
  const command = new Command(job.name)
    .description(job.summary)
    .addOption(configOption())
    .addHelpText("after", `\nExamples:\n  ${job.examples.join("\n  ")}`);
  if (job.takesDir) command.argument("<dir>", "Folder for the files").argument("[target...]", TARGET);
  else command.argument("<target...>", TARGET);
  const flags = addFlags(command, groupsOf(job), job);
  const outputFlags = addFlags(command, { Output: OUTPUT }, job);

  return command.action(async () => {
    const seeds = [...command.args];
    if (job.takesDir) flags.dir = seeds.shift();
    else refuseMistypedCommand(seeds[0], command);

    const config = await loadConfig(command.opts<{ config?: string }>().config);
    const hosts = hostsBelow(config, flags);
    const options = { ...configFor(config, job.name, settingsOf(job)), ...flags, hosts };
    for (const { header = [] } of [options as (typeof hosts)[string], ...Object.values(hosts)])
      hideHeaderValues(header);

    const [library, { showRun }] = await Promise.all([import("../../index.ts"), import("../show-run.ts")]);
    await showRun([configFor(config, job.name, OUTPUT), outputFlags], (signal) => {
      // Or Ctrl-C would wait for the end of a list that is being typed.
      if (seeds.includes("-")) signal.addEventListener("abort", () => process.stdin.destroy());
      return library[job.name]({ ...options, seeds, signal });
    });
  });
}
