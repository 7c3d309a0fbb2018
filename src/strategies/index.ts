import { crawlStrategy } from "./crawl.ts";
import type { Strategy, StrategyContext } from "./types.ts";

export const STRATEGIES: Readonly<Record<string, (context: StrategyContext) => Strategy>> = { crawl: crawlStrategy };
