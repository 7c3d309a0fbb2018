import { compilePattern } from "../../settings/patterns.ts";
import type { OriginalRule } from "../../settings/types.ts";
import { joinAddress, splitAddress, splitParameter, type Address } from "../address.ts";
import { SIGNATURE } from "../size-words.ts";
import { RULES, type Rewrite, type Rule } from "./rules.ts";

/** `rule` names the rules that led to the guess, joined by `+`, so that one that keeps missing can be dropped. */
export type Guess = { url: string; rule: string };

type Step = { readonly name: string; readonly apply: (address: Address) => readonly string[] };

const MOST_GUESSES = 5;
const LONGEST_CHAIN = 4;
const NONE: readonly string[] = [];

/** Makes the function that guesses where a thumbnail's original is, best guess first. The user's rules lead. */
export function originalGuesser(userRules: readonly OriginalRule[]): (url: string) => Guess[] {
  const steps = [...userRules.map(userStep), ...RULES.map(tableStep)];

  return (url) => {
    const guesses: Guess[] = [];
    const seen = new Set([url.split("#", 1)[0]]);

    const follow = (from: string, chain: readonly string[]): void => {
      const address = chain.length < LONGEST_CHAIN ? splitAddress(from) : undefined;
      if (!address) return;
      for (const step of steps) {
        if (guesses.length >= MOST_GUESSES) return;
        if (chain.includes(step.name)) continue;
        const results = step.apply(address);
        if (results.length === 0) continue;
        const longer = [...chain, step.name];
        for (const result of results) {
          if (seen.has(result)) continue;
          seen.add(result);
          // Each step of a chain undoes one reduction, so its far end is the best guess.
          follow(result, longer);
          guesses.push({ url: result, rule: longer.join("+") });
        }
        // A user's rule may be for some other part of the site; a built-in one that fits has recognised the system.
        if (!step.name.startsWith("user:")) return;
      }
    };

    follow(url, []);
    return guesses.slice(0, MOST_GUESSES);
  };
}

function userStep({ match, replace }: OriginalRule): Step {
  const pattern = compilePattern(match);
  return {
    name: `user:${match}`,
    apply({ origin, path, query }) {
      const url = joinAddress(origin, path, query);
      if (!pattern.test(url)) return NONE;
      const result = pattern.matcher(url).replaceFirst(replace);
      return splitAddress(result) && URL.canParse(result) ? [result] : NONE;
    },
  };
}

function tableStep(rule: Rule): Step {
  const { host, path, query } = rule;
  return {
    name: rule.name,
    apply(address) {
      if (host?.test(address.host) === false) return NONE;
      if (query?.test(address.query) === false || path?.test(address.path) === false) return NONE;
      const same = joinAddress(address.origin, address.path, address.query);
      // A signature covers the size, so any edit is refused. What a signed proxy wraps can still be asked for.
      const signed = SIGNATURE.test(address.query) || /\/s--[\w-]{8}--\//.test(address.path);
      return rule.guesses
        .map((rewrite) =>
          rewrite.unwrap ? unwrap(rule, rewrite, address) : signed ? same : edit(rule, rewrite, address),
        )
        .filter((result): result is string => result !== undefined && result !== same);
    },
  };
}

function edit(rule: Rule, { path, query, drop, set }: Rewrite, address: Address): string {
  let parameters = (query ?? address.query).split("&");
  if (drop) parameters = parameters.filter((parameter) => !drop.test(splitParameter(parameter)[0]));
  if (set) {
    const [name] = splitParameter(set);
    parameters = parameters.map((parameter) => (splitParameter(parameter)[0] === name ? set : parameter));
  }
  const newPath = rule.path && path !== undefined ? address.path.replace(rule.path, path) : address.path;
  return joinAddress(address.origin, newPath, parameters.join("&"));
}

function unwrap(rule: Rule, { unwrap: part = "path" }: Rewrite, address: Address): string | undefined {
  let inner = rule[part]?.exec(address[part])?.[1] ?? "";
  try {
    if (part === "query" || /^\/?https?%3A/i.test(inner)) inner = decodeURIComponent(inner);
  } catch {
    return undefined;
  }
  // Servers fold the two slashes of a URL that stands inside a path.
  inner = inner.replace(/^\/?(https?:)\/+/i, "$1//");
  if (!/^(?:https?:|\/)/i.test(inner)) {
    if (!/^[\w-]+(?:\.[\w-]+)+(?::\d+)?\//.test(inner)) return undefined;
    const plain = rule.name === "photon" ? !/(?:^|&)ssl=1/.test(address.query) : address.origin.startsWith("http:");
    inner = `${plain ? "http" : "https"}://${inner}`;
  }
  const url = URL.parse(inner, address.origin)?.href;
  return url !== undefined && splitAddress(url) ? url : undefined;
}
