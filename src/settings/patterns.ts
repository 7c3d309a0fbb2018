import { createRequire } from "node:module";
import { unescape } from "node:querystring";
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

/** Also looks at a URL with its escapes undone, as people write a file's name. */
export function compileUrlPatterns(patterns: readonly string[]): (url: string) => boolean {
  const isFound = compilePatterns(patterns);
  return (url) => isFound(url) || (patterns.length > 0 && url.includes("%") && isFound(unescape(url)));
}
