import type { ClaimedPage, Frontier, NewPage, NewPicture, Seed } from "../collection/types.ts";
import type { Picture } from "../extract/types.ts";
import type { Size } from "../images/types.ts";
import type { ReadPage } from "../pages/types.ts";
import type { Reason, Refusal } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";
import type { Odds } from "./odds.ts";
import type { Pace } from "./pace.ts";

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
  plan(page: ClaimedPage, read: ReadPage, seed: Seed): Plan | Promise<Plan>;
  /** Turns a page down for what it says of itself. */
  refuses?(read: ReadPage): Refusal | undefined;
  /** A seed's weight in the queue. 1 if absent. */
  weightOf?(seed: Seed): number;
  /** A first look at a page must not be planned, as the rest of it may change the plan. */
  readonly needsWholePage?: boolean;
  /** Pages that could not be read are saved, for the user to look into. */
  readonly keepsUnreadable?: boolean;
  /** Work is drawn by lot, a piece at a time. Without this, hosts take turns, as fast as they allow. */
  readonly walk?: { readonly random: (label: string) => number; readonly odds: Odds; readonly pace: Pace };
  /** The pages are a search with an end, which reports how far it is and can be stopped ahead of the saving. */
  readonly search?: {
    /** Seconds for which a window displays each page. Absent for no window. */
    readonly slideSeconds: number | undefined;
  };
};

/** A link or an image of a gallery's first page. */
export type Choice = {
  readonly kind: "link" | "image";
  readonly url: string;
  /** The link's words, or the image's alt text. */
  readonly text: string;
  /** Whether the search would take it if no one were asked. */
  readonly ticked: boolean;
};

/** Gives back those of the `choices` that are to be searched or added. */
export type Choose = (choices: readonly Choice[], page: URL) => readonly Choice[] | Promise<readonly Choice[]>;

export type StrategyContext = {
  readonly settings: Settings;
  /** Why the user's patterns, hook or sign-in rule out this page, if they do. `narrows` applies --include too. */
  readonly rulesOut: (url: URL, narrows: boolean) => Reason | undefined;
  readonly seeds: readonly Seed[];
  readonly isAllowedHost: (hostname: string) => boolean;
  readonly choose: Choose | undefined;
  readonly rolesOf: Frontier["rolesOf"];
  /** The size of an image that `page` displays, from its first bytes. */
  readonly measure: (url: string, page: ClaimedPage) => Promise<Size | undefined>;
};

/** Roles that the engine itself gives to pages. A strategy may add others, with ranks between these. */
export const RANK = { offer: 0, list: 8, seed: 9 } as const;
