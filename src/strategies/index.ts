import { crawlStrategy } from "./crawl.ts";
import { galleryStrategy } from "./gallery.ts";
import type { Strategy, StrategyContext } from "./types.ts";
import { wanderStrategy } from "./wander.ts";

export const STRATEGIES: Readonly<Record<string, (context: StrategyContext) => Strategy>> = {
  crawl: crawlStrategy,
  gallery: galleryStrategy,
  wander: wanderStrategy,
};
