import { OUTPUT } from "../output.ts";
import type { JobCommand, Setting, SettingTable } from "../setting.ts";
import { GROUPS } from "../table.ts";
import { crawl } from "./crawl.ts";
import { gallery } from "./gallery.ts";
import { mirror } from "./mirror.ts";
import { wander } from "./wander.ts";

/** Listing a command here gives it its subcommand, its config section and its part of docs/options.md. */
export const JOB_COMMANDS = [crawl, gallery, wander, mirror] as const satisfies readonly JobCommand[];

/** A command's settings under their headings, with its own defaults in place. */
export function groupsOf(command: JobCommand): Record<string, SettingTable> {
  const adapt = ([key, shared]: [string, Setting]): [string, Setting][] => {
    const setting = { ...shared, help: command.help?.[key] ?? shared.help };
    if (command.without?.includes(key)) return [];
    if (setting.commands && !setting.commands.includes(command.name)) return [];
    const value = command.defaults?.[key];
    return [[key, value === undefined ? setting : { ...setting, default: value, defaultHelp: undefined }]];
  };
  const shared = Object.entries(GROUPS).map(([heading, table]): [string, SettingTable] => [
    heading,
    Object.fromEntries(Object.entries(table).flatMap(adapt)),
  ]);
  return { ...(command.own && { [`Only for ${command.name}`]: command.own }), ...Object.fromEntries(shared) };
}

export function outputOf({ output = OUTPUT }: JobCommand): SettingTable {
  return output;
}

export function settingsOf(command: JobCommand): SettingTable {
  return Object.fromEntries(Object.values(groupsOf(command)).flatMap((table) => Object.entries(table)));
}
