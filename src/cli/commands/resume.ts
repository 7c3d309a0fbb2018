import { Command } from "commander";
import { notResumed } from "../../settings/cluster.ts";
import { crawl } from "../../settings/commands/crawl.ts";
import { groupsOf, JOB_COMMANDS } from "../../settings/commands/index.ts";
import { OUTPUT } from "../../settings/output.ts";
import type { JobCommand } from "../../settings/setting.ts";
import { configFor, configOption, loadConfig } from "../config.ts";
import { addFlags } from "../flags.ts";
import { hideHeaderValues } from "../output/safe-text.ts";
import { refuseCluster } from "../usage-errors.ts";

export const resume = new Command("resume")
  .summary("Go on with unfinished work, and retry what failed")
  .description(
    "Go on with unfinished work, and retry what failed. Each job keeps its settings, but for flags given here.",
  )
  .argument("<dir>", "The folder of an earlier run")
  .addOption(configOption());

const { dir: _dir, cluster: _cluster, ...files } = groupsOf(crawl).Files ?? {};
// A job's targets are fixed, and a flag that two commands have is declared once.
const declared = new Set(["inputFile"]);
const own = JOB_COMMANDS.map(({ name, own: table = {} }: JobCommand) => {
  const fresh = Object.entries(table).filter(([key]) => !declared.has(key) && declared.add(key));
  return [`Only for ${name} jobs`, Object.fromEntries(fresh)] as const;
});
const groups = { ...groupsOf(crawl), Files: files, ...Object.fromEntries(own) };
const flags = addFlags(resume, groups, { short: crawl.short, showDefaults: false });
const outputFlags = addFlags(resume, { Output: OUTPUT }, crawl);
refuseCluster(resume, notResumed);

resume.action(async (dir: string, options: { config?: string }) => {
  const config = await loadConfig(options.config);
  hideHeaderValues((flags.header ?? []) as string[]);
  const [library, { showRun }] = await Promise.all([import("../../index.ts"), import("../show-run.ts")]);
  hideHeaderValues(await library.storedHeaders(dir));
  await showRun(
    [configFor(config, "resume", OUTPUT), outputFlags],
    ({ choose, inspect, ...signals }) =>
      library.resume({
        ...flags,
        ...signals,
        dir,
        choose: flags.select ? choose : undefined,
        inspect: flags.indexDebug ? inspect : undefined,
      }),
    { isDry: flags.dryRun === true },
  );
});
