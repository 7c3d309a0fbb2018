import { expected, text } from "./kind.ts";
import { size } from "./quantities.ts";
import { pattern } from "./text-kinds.ts";

export type SkipRule = { readonly path?: string; readonly largerThan?: number };

export function parseSkipRule(rule: string): SkipRule {
  const [, name, value] = /^dl-(path|size-gt):(.+)$/s.exec(rule) ?? [];
  if (!name) throw expected("dl-path:<regex> or dl-size-gt:<size>", rule);
  return name === "path" ? { path: pattern.parse(value) } : { largerThan: size.parse(value) };
}

export const skipRule = text("rule", (value) => {
  parseSkipRule(value);
  return value;
});
