import type { Refusal } from "../reasons.ts";
import { compilePatterns } from "../settings/patterns.ts";
import type { Settings } from "../settings/types.ts";
import { carriesActionToken, namesAction } from "../urls/kinds.ts";
import type { StrategyContext } from "./types.ts";

/** The rules on pages that hold whatever the command. */
export function linkRules(
  settings: Settings,
  filter: ((url: URL) => boolean) | undefined,
  isSignedIn: (url: URL) => boolean,
  bars: (url: string) => Refusal | undefined,
): StrategyContext["rulesOut"] {
  const isIncluded = compilePatterns(settings.include);
  const isExcluded = compilePatterns(settings.exclude);
  return (url, narrows) => {
    if (isExcluded(url.href)) return "excluded";
    const barred = bars(url.href);
    if (barred) return barred.reason;
    if (narrows && settings.include.length > 0 && !isIncluded(url.href)) return "not-included";
    if ((namesAction(url) || carriesActionToken(url)) && isSignedIn(url)) return "action";
    return filter && !filter(new URL(url)) ? "filtered" : undefined;
  };
}
