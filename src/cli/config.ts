import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { Option } from "commander";
import { UsageError } from "../errors.ts";
import { JOB_COMMANDS, outputOf, settingsOf } from "../settings/commands/index.ts";
import { parseHosts } from "../settings/hosts.ts";
import { isMapping } from "../settings/kind.ts";
import { OUTPUT } from "../settings/output.ts";
import { findSetting, parseSetting, unknownSetting } from "../settings/parse.ts";
import type { SettingTable } from "../settings/setting.ts";
import { absolutePath } from "../settings/text-kinds.ts";
import type { Settings } from "../settings/types.ts";
import { kebabCase } from "../settings/wording.ts";
import { readConfigFile } from "./config-file.ts";
import type { Given } from "./flags.ts";

const DEFAULT_CONFIG = "~/.bowerbird.yaml";

export type Config = {
  /** Absent when there is no config file. */
  readonly path?: string;
  readonly shared: Given;
  readonly commands: Readonly<Record<string, Given>>;
  readonly hosts: Settings["hosts"];
};

export function configOption(): Option {
  return new Option("--config <file>", `YAML with settings named like the long flags (default: ${DEFAULT_CONFIG})`);
}

/** Checks the whole file, whichever command is running, so that a slip shows at once. */
export async function loadConfig(named: string | undefined): Promise<Config> {
  const path = absolutePath(named ?? DEFAULT_CONFIG);
  if (named === undefined && !existsSync(path)) return { shared: {}, commands: {}, hosts: {} };
  const content = await readConfigFile(path);
  try {
    return { path, ...parseConfig(content, dirname(path)) };
  } catch (cause) {
    throw cause instanceof UsageError ? new UsageError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}

/** What the config file says to `command` about the settings in `table`. */
export function configFor(
  config: Config,
  command: string,
  table: SettingTable,
  fromSectionOnly: readonly string[] = [],
): Given {
  const shared = Object.entries(config.shared).filter(([key]) => !fromSectionOnly.includes(key));
  const values = [...shared, ...Object.entries(config.commands[command] ?? {})];
  return Object.fromEntries(values.filter(([key]) => key in table));
}

/** The host sections, less whatever a flag has settled. */
export function hostsBelow(config: Config, flags: Given): Settings["hosts"] {
  return Object.fromEntries(
    Object.entries(config.hosts).map(([host, section]) => [
      host,
      Object.fromEntries(Object.entries(section).filter(([key]) => !(key in flags))),
    ]),
  );
}

function parseConfig(content: unknown, folder: string): Config {
  const { hosts, ...rest } = asSection(content, "The file");
  const commands: Record<string, Given> = {};
  let everything: SettingTable = OUTPUT;
  for (const job of JOB_COMMANDS) {
    const table = { ...settingsOf(job), ...outputOf(job) };
    commands[job.name] = parseSection(asSection(rest[job.name], job.name), table, folder);
    everything = { ...table, ...everything };
  }

  const loose = Object.fromEntries(Object.entries(rest).filter(([name]) => !Object.hasOwn(commands, name)));
  const shared = parseSection(loose, everything, folder, ["hosts", ...Object.keys(commands)]);
  const misplaced = Object.keys(shared).find((key) => everything[key]?.sectionOnly);
  if (misplaced) {
    throw new UsageError(`${kebabCase(misplaced)} differs between commands. Move it into its command's section.`);
  }
  return { shared, commands, hosts: parseHosts(hosts ?? {}) };
}

function asSection(value: unknown, label: string): Record<string, unknown> {
  if (value === null || value === undefined) return {};
  if (isMapping(value)) return value;
  throw new UsageError(`${label} must hold settings, one on each line, as in "max-visits: 10".`);
}

function parseSection(section: Given, table: SettingTable, folder: string, sections: string[] = []): Given {
  const given: Given = {};
  for (const [typed, value] of Object.entries(section)) {
    const name = typed.replace(/^--/, "");
    const opposite = findSetting(table, name.replace(/^no-/, ""));
    const negated = name.startsWith("no-") && opposite !== undefined && !opposite[1].kind.placeholder;
    const [key, setting] = (negated ? opposite : findSetting(table, name)) ?? refuse(name, table, sections);
    if (value === null) continue;
    if (key in given) throw new UsageError(`${kebabCase(key)} is set twice, once as ${typed}. Remove one.`);
    const locate = (each: unknown) =>
      typeof each === "string" && setting.kind.isPath?.(each) ? absolutePath(each, folder) : each;
    const parsed = parseSetting(setting, Array.isArray(value) ? value.map(locate) : locate(value), typed);
    given[key] = negated ? !parsed : parsed;
  }
  return given;
}

function refuse(name: string, table: SettingTable, sections: readonly string[]): never {
  if (name.includes(".")) throw new UsageError(`${name} looks like a host. Put it below a line that says "hosts:".`);
  throw new UsageError(unknownSetting(name, [...Object.keys(table).map(kebabCase), ...sections]));
}
