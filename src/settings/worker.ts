import { UsageError } from "../errors.ts";
import { CLUSTER, folderOrBucket } from "./cluster.ts";
import { toggle } from "./kind.ts";
import { findSetting, parseSetting, unknownSetting } from "./parse.ts";
import type { OptionsOf, SettingTable } from "./setting.ts";
import { SETTINGS } from "./table.ts";
import { kebabCase } from "./wording.ts";

/** All else comes with the job. */
export const WORKER = {
  cluster: { kind: CLUSTER.kind, help: "The cluster's PostgreSQL database" },
  stay: { kind: toggle, default: false, help: "When the job is done, wait for the next" },
  dir: { kind: folderOrBucket, defaultHelp: "the job's", help: "Where this machine has the shared disk" },
  browser: SETTINGS.browser,
  sandbox: SETTINGS.sandbox,
  concurrency: { kind: SETTINGS.concurrency.kind, defaultHelp: "the job's", help: SETTINGS.concurrency.help },
} as const satisfies SettingTable;

export type WorkerSettings = OptionsOf<typeof WORKER> & { readonly cluster: string };

export function workerSettingsOf(given: WorkerSettings): WorkerSettings {
  const settings: Record<string, unknown> = {};
  for (const [name, value] of Object.entries<unknown>(given)) {
    const [key, setting] = findSetting(WORKER, name) ?? [];
    if (!key || !setting) throw new UsageError(unknownSetting(name, Object.keys(WORKER)));
    if (value !== undefined) settings[key] = parseSetting(setting, value, `--${kebabCase(key)}`);
  }
  if (!settings.cluster) throw new UsageError("A worker needs the database of its cluster. Name it with --cluster.");
  return settings as WorkerSettings;
}
