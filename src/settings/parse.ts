import { UsageError } from "../errors.ts";
import { BadValue } from "./kind.ts";
import type { Setting, SettingTable } from "./setting.ts";
import { kebabCase, nearest, quote } from "./wording.ts";

/** `label` is the setting as its user wrote it, with the place if that helps. */
export function parseSetting(setting: Setting, value: unknown, label: string): unknown {
  try {
    return setting.kind.parse(value);
  } catch (cause) {
    if (cause instanceof BadValue) throw new UsageError(`${label} ${cause.message}`, { cause });
    throw cause;
  }
}

/** Finds a setting by its key, its flag's name or an alias. */
export function findSetting(table: SettingTable, name: string): [key: string, setting: Setting] | undefined {
  const spelled = kebabCase(name).replaceAll("_", "-");
  return Object.entries(table).find(([key, { aliases }]) => kebabCase(key) === spelled || aliases?.includes(spelled));
}

export function unknownSetting(name: string, known: readonly string[]): string {
  const guess = nearest(name, known);
  return `There is no setting ${quote(name)}. ${guess ? `Did you mean ${guess}?` : "bowerbird crawl --help lists them."}`;
}
