import type { ClaimedPage, NewPage, NewPicture, Seed } from "../collection/types.ts";
import type { Picture } from "../extract/types.ts";
import type { ReadPage } from "../pages/types.ts";
import type { Reason } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";

export type Plan = {
  readonly links: readonly NewPage[];
  readonly pictures: readonly NewPicture[];
  /** Not taken, unless the thumbnail that links to this page proves to show one of them. */
  readonly offers: readonly Picture[];
};

/** What a command follows and keeps. Every seed starts as a page with the role "seed". */
export type Strategy = {
  /** In words, the pages that a seed covers. */
  describe(seed: Seed): string;
  followsRedirect(page: ClaimedPage, to: URL, seed: Seed): boolean;
  plan(page: ClaimedPage, read: ReadPage, seed: Seed): Plan;
};

export type StrategyContext = {
  readonly settings: Settings;
  /** Why the user's patterns, hook or sign-in rule out this page, if they do. `narrows` applies --include too. */
  readonly rulesOut: (url: URL, narrows: boolean) => Reason | undefined;
};

/** Roles that the engine itself gives to pages. A strategy may add others, with ranks between these. */
export const RANK = { offer: 0, list: 8, seed: 9 } as const;
