import { UsageError } from "../errors.ts";
import { notOnCluster, refuseBucket } from "./cluster.ts";
import { JOB_COMMANDS, settingsOf } from "./commands/index.ts";
import { parseHosts } from "./hosts.ts";
import { findSetting, parseSetting, unknownSetting } from "./parse.ts";
import { isAfter } from "./period.ts";
import type { OptionsOf, SettingTable } from "./setting.ts";
import type { SETTINGS } from "./table.ts";
import type { HostSettings, MirrorSettings, Settings } from "./types.ts";
import { kebabCase, oneOf, quote } from "./wording.ts";

type Shared = OptionsOf<typeof SETTINGS>;

/** The long flags in camel case. Sizes and times are numbers (bytes, seconds) or text such as "10M" and "2m". */
export type Options = Shared & { readonly hosts?: Readonly<Record<string, Pick<Shared, keyof HostSettings>>> };

/** They travel in the same object as the options, but are not stored with a job. */
const ARGUMENTS = ["seeds", "filter", "visit", "choose", "inspect", "signal", "stopSearching"];

/** Checks `options` and fills in the defaults. Resolved settings pass through unchanged, so they can be overlaid. */
export function resolveSettings(command: string, options: Options): Settings {
  const job = JOB_COMMANDS.find(({ name }) => name === command);
  if (!job) {
    throw new UsageError(`There is no command ${quote(command)}. Use ${oneOf(JOB_COMMANDS.map(({ name }) => name))}.`);
  }
  const table = settingsOf(job);
  if (options.cluster !== undefined && !table.cluster) throw notOnCluster(command);

  const given: Record<string, unknown> = {};
  for (const [name, value] of Object.entries<unknown>(options)) {
    if (value === undefined || name === "hosts" || ARGUMENTS.includes(name)) continue;
    const [key, setting] = findSetting(table, name) ?? [];
    if (!key || !setting) throw new UsageError(unknownSetting(name, [...Object.keys(table), ...ARGUMENTS, "hosts"]));
    given[key] = parseSetting(setting, value, setting.configOnly ? key : flagOf(key));
  }
  // The default area only keeps out spacers and bullets, so it gives way to any wish of the user's about size.
  if (!("minArea" in given) && ("minWidth" in given || "minHeight" in given || capsAreaBelow(given, table.minArea))) {
    given.minArea = 0;
  }

  const defaults = Object.entries(table)
    .filter(([, setting]) => setting.default !== undefined)
    .map(([key, setting]): [string, unknown] => [key, setting.kind.parse(setting.default)]);
  const settings = { ...Object.fromEntries(defaults), ...given, hosts: parseHosts(options.hosts ?? {}) } as Settings;
  if (given.cluster === undefined) refuseBucket(settings.dir);
  checkAgreement(settings);
  return settings;
}

/** `options` less the settings that only other commands have. */
export function optionsFor(command: string, options: Options): Options {
  const tables = new Map<string, SettingTable>(JOB_COMMANDS.map((job) => [job.name, settingsOf(job)]));
  const isForeign = (name: string): boolean =>
    !findSetting(tables.get(command) ?? {}, name) && tables.values().some((table) => findSetting(table, name));
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== undefined && !isForeign(name)));
}

function flagOf(key: string): string {
  return `--${kebabCase(key)}`;
}

function capsAreaBelow({ maxArea, maxWidth, maxHeight }: Partial<Settings>, floor?: { default?: unknown }): boolean {
  const cap = Math.min(maxArea || Infinity, (maxWidth || Infinity) * (maxHeight || Infinity));
  return cap <= Number(floor?.default);
}

const BOUNDS = [
  ["minWidth", "maxWidth"],
  ["minHeight", "maxHeight"],
  ["minArea", "maxArea"],
  ["minArea", "maxPixels"],
  ["minBytes", "maxBytes"],
] as const;

function checkAgreement(settings: Settings & Partial<MirrorSettings>): void {
  if (settings.indexOnly && settings.downloadOnly) {
    throw new UsageError("--index-only and --download-only together leave nothing to do. Drop one of them.");
  }
  for (const host of [undefined, ...Object.keys(settings.hosts)]) {
    const { within, click, render } = { ...settings, ...(host && settings.hosts[host]) };
    if ((within === undefined && click.length === 0) || render !== "never") continue;
    const clash = `${within === undefined ? "--click" : "--within"} needs the browser, which --render never rules out${host ? ` for ${host}` : ""}`;
    throw new UsageError(`${clash}. Drop one of them.`);
  }
  const { since, until } = settings;
  if (since && until && isAfter(since, until)) {
    throw new UsageError(`--since ${since} is after --until ${until}, so no picture could pass. Swap them.`);
  }
  for (const [least, most] of BOUNDS) {
    if (settings[most] > 0 && settings[least] > settings[most]) {
      const clash = `${flagOf(least)} ${settings[least]} is more than ${flagOf(most)} ${settings[most]}`;
      throw new UsageError(`${clash}, so no picture could pass. Change one of them.`);
    }
  }
}
