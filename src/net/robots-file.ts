import robotsParser from "robots-parser";
import { agentNames } from "./agent-names.ts";
import { isHttp, pathAndQuery } from "./urls.ts";

/** Seconds. Some sites ask for a day between pages, which is a refusal that they could have written as one. */
export const MAX_CRAWL_DELAY = 60;
/** After a `*`, each character of a rule may cost the parser a pass over the URL. This is about a second's worth. */
const MAX_MATCH_STEPS = 2e8;
const MAX_QUOTE = 200;

/** What one robots.txt says to one agent. */
export type RobotsFile = {
  /** Why `url` is forbidden, in words that follow "robots.txt", or undefined if it is allowed. */
  objectionTo(url: URL): string | undefined;
  readonly crawlDelay: number;
  readonly sitemaps: readonly string[];
};

type Rule = { readonly key: "allow" | "disallow"; readonly pattern: string; readonly line: string };
type Group = { readonly agents: Set<string>; readonly rules: Rule[]; readonly delays: Map<string, number> };

/** The parser reads URLs anew, dropping a lone `?` and resolving dots. Inside a query, a path is safe from both. */
const ORIGIN = "http://robots.invalid";
const PREFIX = "/?";

/**
 * robots-parser matches the rules. Its grouping and percent-encoding stray from RFC 9309, so it is handed only the
 * rules that apply to us, spelled as the URLs will be.
 */
export function parseRobots(text: string, url: URL, userAgent: string): RobotsFile {
  const names = [...agentNames(userAgent), "*"];
  const { groups, sitemaps } = readGroups(text, names);
  const name = names.find((candidate) => groups.some(({ agents }) => agents.has(candidate))) ?? "*";
  const ours = groups.filter(({ agents }) => agents.has(name));
  const rules = ours.flatMap((group) => group.rules);
  const lines = rules.map(({ key, pattern }) => `${key}: ${PREFIX}${spellPattern(pattern)}`);
  const matcher = robotsParser(ORIGIN, ["user-agent: *", ...lines].join("\n"));
  const wildcardLength = lines.reduce(
    (sum, line) => sum + (line.includes("*") ? line.length - line.indexOf("*") : 0),
    0,
  );
  const delay = ours.reduce((most, { delays }) => Math.max(most, delays.get(name) ?? 0), 0);

  return {
    objectionTo(asked) {
      if (rules.length === 0 || asked.pathname === "/robots.txt") return undefined;
      const paths = spellingsOf(spell(pathAndQuery(asked)));
      if (paths.join("").length * wildcardLength > MAX_MATCH_STEPS)
        return "has too many wildcards to check so long a URL against";
      // Lines count from 1, and the first names the agent.
      const matched = paths.flatMap((path) => rules[matcher.getMatchingLineNumber(ORIGIN + PREFIX + path) - 2] ?? []);
      const [rule] = matched.toSorted((a, b) => b.pattern.length - a.pattern.length);
      return rule?.key === "disallow" ? `says ${JSON.stringify(rule.line.slice(0, MAX_QUOTE))}` : undefined;
    },
    crawlDelay: Math.min(delay, MAX_CRAWL_DELAY),
    sitemaps: [...new Set(sitemaps)]
      .flatMap((sitemap) => URL.parse(sitemap, url.href) ?? [])
      .filter(isHttp)
      .map(({ href }) => href),
  };
}

function readGroups(text: string, names: readonly string[]): { groups: Group[]; sitemaps: string[] } {
  const groups: Group[] = [];
  const sitemaps: string[] = [];
  let inRules = true;
  for (const raw of text.split(/[\r\n]+/)) {
    const line = raw.split("#", 1)[0]?.trim() ?? "";
    const [head = "", field = ""] = /^([a-z-]+)\s*[:\s]/i.exec(line) ?? [];
    const key = field.toLowerCase();
    const value = line.slice(head.length).trim();
    if (key === "user-agent" && inRules) {
      groups.push({ agents: new Set(), rules: [], delays: new Map() });
      inRules = false;
    }
    const group = groups.at(-1);
    if (key === "sitemap" && value) sitemaps.push(value);
    else if (key === "user-agent") {
      const agent = /^(\*(?!\S)|[\w-]+)/.exec(value)?.[0].toLowerCase() ?? "";
      if (names.includes(agent)) group?.agents.add(agent);
    } else if (key === "allow" || key === "disallow") {
      inRules = true;
      if (value) group?.rules.push({ key, pattern: value, line });
    } else if (key === "crawl-delay" && Number(value) > 0) {
      // Only a rule ends a group, but a delay is meant for the agents named above it.
      for (const agent of group?.agents ?? []) group?.delays.set(agent, Number(value));
    }
  }
  return { groups, sitemaps };
}

function spellPattern(pattern: string): string {
  const end = pattern.endsWith("$") ? "$" : "";
  const parts = pattern.slice(0, pattern.length - end.length).split(/\*+/);
  return parts.map(spell).join("*") + end;
}

/** Within a query, `:` and `/` are the same escaped or bare (RFC 9309, 2.2.2). */
function spellingsOf(path: string): string[] {
  const inQuery = (pattern: RegExp, respell: (text: string) => string): string =>
    path.replace(/\?.*/, (query) => query.replace(pattern, respell));
  return [...new Set([path, inQuery(/[:/]/g, encodeURIComponent), inQuery(/%3A|%2F/g, decodeURIComponent)])];
}

/** One spelling for each path: unreserved characters bare, delimiters as written, and all else escaped. */
function spell(path: string): string {
  return path.replace(/%([0-9a-fA-F]{2})|[^\w.~/?:@&=+,;!()-]/gu, (match, hex?: string) => {
    if (!hex) return Buffer.from(match).toString("hex").toUpperCase().replace(/../g, "%$&");
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : match.toUpperCase();
  });
}
