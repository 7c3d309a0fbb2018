import type { Findings } from "../extract/types.ts";
import type { Access } from "../net/types.ts";
import type { Refusal } from "../reasons.ts";

/** How a page was read: as served, as served although it has scripts, in a lean tab, or the reference way. */
export type Way = "plain" | "unrendered" | "lean" | "reference";

export type PageRequest = {
  readonly url: string;
  readonly access: Access;
  readonly referrer: string | undefined;
  /** Takes no shortcut. */
  readonly thorough: boolean;
  /** The browser is what holds the crawl back. */
  readonly hurried: boolean;
  readonly wantsContent: boolean;
  readonly signal: AbortSignal;
  follows(this: void, url: URL): boolean;
  /** Says where the request ended. False if that page is known already, and need not be read. */
  landsAt(this: void, url: string): Promise<boolean>;
  /** What a first look found, while a second is still to come. */
  onFirstLook(this: void, page: ReadPage): Promise<void>;
};

export type ReadPage = {
  readonly kind: "page";
  readonly url: string;
  readonly encoding: string;
  readonly findings: Findings;
  readonly way: Way;
  /** The DOM of a rendered page, else the text as served. */
  readonly content: string;
  /** Further sitemaps, if this is an index of them. */
  readonly sitemaps: readonly string[];
  readonly noFollow: boolean;
  readonly noImages: boolean;
  /** Its scripts may put another picture in the place of one that fails. */
  readonly hasFallbacks: boolean;
  readonly cutShort: string | undefined;
};

export type Loaded =
  | ReadPage
  | { readonly kind: "image" | "known"; readonly url: string }
  | { readonly kind: "refused"; readonly refusal: Refusal };
