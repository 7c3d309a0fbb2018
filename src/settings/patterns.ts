import { createRequire } from "node:module";
import type * as Re2 from "re2js";

/** RE2 matches in linear time, so no URL on a page can stall a user's pattern. Throws on bad syntax. */
export function compilePattern(pattern: string): Re2.RE2JS {
  // Most runs have no pattern, and should not pay for loading the engine.
  const { RE2JS } = createRequire(import.meta.url)("re2js") as typeof Re2;
  return RE2JS.compile(pattern, /\(\?<[=!]/.test(pattern) ? RE2JS.LOOKBEHINDS : 0);
}

/** Whether any of the patterns is found in a text. With no patterns, none is. */
export function compilePatterns(patterns: readonly string[]): (text: string) => boolean {
  const compiled = patterns.map(compilePattern);
  return (text) => compiled.some((pattern) => pattern.test(text));
}
