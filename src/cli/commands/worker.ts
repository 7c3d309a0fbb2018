import { Command } from "commander";
import type { WorkerOptions } from "../../index.ts";
import { crawl } from "../../settings/commands/crawl.ts";
import { MESSAGES } from "../../settings/output.ts";
import { WORKER } from "../../settings/worker.ts";
import { configFor, configOption, loadConfig } from "../config.ts";
import { addFlags } from "../flags.ts";

export const worker = new Command("worker")
  .description("Join the crawl of a cluster, from any machine")
  .addOption(configOption())
  .addHelpText("after", "\nExample:\n  bowerbird worker --cluster postgres://crawler@db.example.com/photos");

const flags = addFlags(worker, { Worker: WORKER }, crawl);
const outputFlags = addFlags(worker, { Output: MESSAGES }, crawl);

worker.action(async (options: { config?: string }) => {
  const config = await loadConfig(options.config);
  // A folder in the config file is for this machine's own runs.
  const { dir: _dir, ...configured } = configFor(config, "worker", WORKER);
  const [library, { showRun }] = await Promise.all([import("../../index.ts"), import("../show-run.ts")]);
  const given = { ...configured, ...flags } as WorkerOptions;
  await showRun(
    [configFor(config, "worker", MESSAGES), outputFlags],
    ({ signal }) => library.worker({ ...given, signal }),
    {
      cluster: given.cluster,
    },
  );
});
