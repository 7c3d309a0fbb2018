import type { Measure } from "../images/types.ts";
import type { ReasonCounts, Refusal } from "../reasons.ts";

type Located = { readonly url: string; readonly seed: string };
type Pictured = Located & { readonly page: string };
type Missed = Located & Refusal & { readonly kind: "page" | "image" | "directory" | "file"; readonly page?: string };

/** What a run says as it goes. Paths are relative to the collection, with forward slashes. */
export type RunEvent =
  | { readonly event: "start"; readonly command: string; readonly dir: string; readonly seeds: readonly SeedScope[] }
  | ({ readonly event: "page"; readonly depth: number; readonly rendered: boolean } & Located & PageCounts)
  | ({ readonly event: "saved"; readonly path: string; readonly bytes: number } & Pictured & Measure)
  /** A file that we saved has been deleted, because `by` is a better version of it. */
  | { readonly event: "replaced"; readonly path: string; readonly by: string }
  | ({ readonly event: "duplicate"; readonly path: string } & Pictured)
  | ({ readonly event: "skipped" } & Missed)
  | ({ readonly event: "failed" } & Missed)
  /** `until` is an ISO 8601 time. */
  | { readonly event: "waiting"; readonly for: string; readonly until: string }
  | ({ readonly event: "search" } & SearchProgress)
  | ({ readonly event: "listed"; readonly directories: number; readonly files: number } & Located)
  | ({ readonly event: "downloaded" | "unchanged"; readonly path: string; readonly bytes: number } & Located)
  | ({ readonly event: "transfers" } & MirrorProgress)
  | { readonly event: "note"; readonly level: "warn" | "info" | "debug"; readonly message: string }
  | { readonly event: "done"; readonly report: Report };

/** How far `gallery` has come. The counts of images are those found in this run. */
type SearchProgress = {
  readonly operation: "searching" | "saving";
  /** Set when the search turns to this page. */
  readonly page?: string;
  readonly searched: number;
  /** It grows as galleries prove to have image pages. */
  readonly total: number;
  readonly direct: number;
  readonly embedded: number;
  readonly seconds: number;
  /** Until the search ends, at the pace of the latest pages. */
  readonly secondsLeft?: number;
};

/** `route` is the site or mirror, and the proxy. */
export type Transfer = {
  readonly url: string;
  readonly route: string;
  readonly bytes: number;
  readonly total?: number;
};

type Counts = { readonly done: number; readonly errors: number; readonly total: number };

/** How far `mirror` has come, over all its runs. The totals grow as listings are read, and leave out what is skipped. */
type MirrorProgress = {
  readonly active: readonly Transfer[];
  readonly directories: Counts;
  readonly files: Counts & { readonly bytes: number; readonly totalBytes: number };
  /** Bytes that have come in this run. */
  readonly received: number;
};

type PageCounts = { readonly links: number; readonly pictures: number };

/** `scope` says in words which pages the seed covers. */
export type SeedScope = { readonly url: string; readonly scope: string };

export type Tally = {
  /** Pages read in this run. */
  pages: number;
  /** Files that this run added, less those that it replaced again. */
  saved: number;
  bytes: number;
  /** Pictures that were already in the collection, from this run or an earlier one. */
  duplicates: number;
  skipped: ReasonCounts;
  failed: ReasonCounts;
};

export type SeedReport = Tally & {
  url: string;
  /** Set when the seed itself was dead, forbidden or blocked. */
  problem?: Refusal;
};

export type Report = Tally & {
  dir: string;
  /** Set when only `mirror` ran: then pages are listings, and duplicates are files that were up to date. */
  mirrored?: true;
  /** On a cluster: whether the counts are of all workers, or of this one alone. */
  shared?: "whole" | "part";
  ended: "finished" | "limit" | "max-errors" | "interrupted" | "disk-full";
  /** The flag whose limit ended the run. */
  limit?: string;
  /** False when a seed was dead, forbidden or blocked, or work failed after its retries. */
  ok: boolean;
  seconds: number;
  /** How many of the pages went through the browser. */
  rendered: number;
  /** Pages and pictures that `resume` would go on with. */
  pending: number;
  /** Links that were seen and not followed. */
  leftOut: ReasonCounts;
  seeds: SeedReport[];
};

/** A run under way: await it for the report, iterate it for the events, or both. */
export type Run = Promise<Report> & AsyncIterable<RunEvent>;
