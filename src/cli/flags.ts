import { Option, type Command } from "commander";
import { UsageError } from "../errors.ts";
import { defaultOf, usageOf } from "../settings/describe.ts";
import { parseSetting } from "../settings/parse.ts";
import type { Setting, SettingTable } from "../settings/setting.ts";
import { kebabCase } from "../settings/wording.ts";

/** Checked values by setting, holding only what the user gave. */
export type Given = Record<string, unknown>;

type FlagOptions = { readonly short?: Readonly<Record<string, string>>; readonly showDefaults?: boolean };

/**
 * Gives `command` a flag for each setting, and returns the object that parsing will fill. Commander's own values
 * would not do: they cannot tell a default from a choice, and only a choice outranks the config file.
 */
export function addFlags(
  command: Command,
  groups: Readonly<Record<string, SettingTable>>,
  { short = {}, showDefaults = true }: FlagOptions = {},
): Given {
  const given: Given = {};
  for (const [heading, table] of Object.entries(groups)) {
    for (const [key, setting] of Object.entries(table)) {
      if (setting.configOnly) continue;
      for (const option of spellings(key, setting, short[key], showDefaults)) {
        command.addOption(option.helpGroup(`${heading}:`)).on(`option:${option.name()}`, (typed?: string) => {
          const value = parseSetting(
            setting,
            option.name() !== setting.opposite && valueOf(command, option, typed),
            `--${option.name()}`,
          );
          given[key] = setting.kind.repeatable ? [given[key] ?? [], value].flat() : value;
        });
      }
    }
  }
  return given;
}

function valueOf(command: Command, option: Option, typed: string | undefined): string | boolean {
  if (typed === undefined) return !option.negate;
  if (command.options.some(({ long, short }) => typed === long || typed === short)) {
    throw new UsageError(`--${option.name()} needs a value, but is followed by ${typed}. Write ${option.flags}.`);
  }
  return typed;
}

function spellings(key: string, setting: Setting, short: string | undefined, showDefault: boolean): Option[] {
  const { kind, aliases = [], help } = setting;
  // Spelled out beside the flag, the choices would leave no room for the column of descriptions.
  const usage = usageOf(key, setting).replace(/<.*\|.*>/, "<mode>");
  const fallback = showDefault ? defaultOf(setting) : undefined;
  const notes = [
    ...(kind.placeholder?.includes("|") ? [kind.placeholder.replaceAll("|", ", ")] : []),
    ...[...aliases, setting.opposite ?? []].flat().map((alias) => `also --${alias}`),
    ...(kind.repeatable ? ["may be repeated"] : []),
    ...(fallback === undefined ? [] : [`default: ${fallback}`]),
  ];
  const hidden = aliases.map((alias) => (kind.placeholder ? `--${alias} <${kind.placeholder}>` : `--${alias}`));
  if (setting.opposite) hidden.push(`--${setting.opposite}`);
  // Each switch has an opposite, to undo a config file.
  if (!kind.placeholder) hidden.push(`--${setting.default === true ? "" : "no-"}${kebabCase(key)}`);
  return [
    new Option(short ? `-${short}, ${usage}` : usage, notes.length > 0 ? `${help} (${notes.join("; ")})` : help),
    ...hidden.map((flags) => new Option(flags).hideHelp()),
  ];
}
