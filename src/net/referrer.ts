import { isHttp, pathAndQuery } from "./urls.ts";

const MAX_REFERRER_LENGTH = 4096;

type Part = "full" | "origin" | "none";
type Policy = { readonly sameOrigin: Part; readonly crossOrigin: Part; readonly downgrade: Part };

const DEFAULT: Policy = { sameOrigin: "full", crossOrigin: "origin", downgrade: "none" };
const POLICIES = new Map<string, Policy>([
  ["no-referrer", { sameOrigin: "none", crossOrigin: "none", downgrade: "none" }],
  ["no-referrer-when-downgrade", { sameOrigin: "full", crossOrigin: "full", downgrade: "none" }],
  ["same-origin", { sameOrigin: "full", crossOrigin: "none", downgrade: "none" }],
  ["origin", { sameOrigin: "origin", crossOrigin: "origin", downgrade: "origin" }],
  ["strict-origin", { sameOrigin: "origin", crossOrigin: "origin", downgrade: "none" }],
  ["origin-when-cross-origin", { sameOrigin: "full", crossOrigin: "origin", downgrade: "origin" }],
  ["strict-origin-when-cross-origin", DEFAULT],
  ["unsafe-url", { sameOrigin: "full", crossOrigin: "full", downgrade: "full" }],
]);
/** Older names that `<meta name="referrer">` still takes. */
const ALIASES = new Map([
  ["never", "no-referrer"],
  ["always", "unsafe-url"],
  ["origin-when-crossorigin", "origin-when-cross-origin"],
]);

/** The Referer that a browser on `page` sends to `url`. Of a list of policies, the last known one counts. */
export function refererFor(page: string | undefined, url: URL, policies = ""): string | undefined {
  const from = page === undefined ? null : URL.parse(page);
  if (!from || !isHttp(from)) return undefined;
  const policy = policyIn(policies);
  let part = policy.crossOrigin;
  if (from.origin === url.origin) part = policy.sameOrigin;
  else if (from.protocol === "https:" && url.protocol === "http:") part = policy.downgrade;
  if (part === "none") return undefined;
  const full = from.origin + pathAndQuery(from);
  return part === "full" && full.length <= MAX_REFERRER_LENGTH ? full : `${from.origin}/`;
}

function policyIn(list: string): Policy {
  const names = list.split(",").map((name) => name.trim().toLowerCase());
  return names.map((name) => POLICIES.get(ALIASES.get(name) ?? name)).findLast(Boolean) ?? DEFAULT;
}
