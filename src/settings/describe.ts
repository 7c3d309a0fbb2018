import type { Setting } from "./setting.ts";
import { kebabCase } from "./wording.ts";

/** The flag as help shows it: `--min-width <px>`, or `--no-sandbox` for a switch that is on already. */
export function usageOf(key: string, { kind, default: value }: Setting): string {
  if (kind.placeholder) return `--${kebabCase(key)} <${kind.placeholder}>`;
  return `--${value === true ? "no-" : ""}${kebabCase(key)}`;
}

/** Undefined where the default goes without saying: off, empty or no limit. */
export function defaultOf({ default: value, defaultHelp }: Setting): string | undefined {
  if (defaultHelp !== undefined) return defaultHelp;
  return typeof value === "string" || (typeof value === "number" && value !== 0) ? String(value) : undefined;
}
