import type { Picture } from "../extract/types.ts";
import type { Measure, Proof } from "../images/types.ts";
import type { PlainCookie } from "../net/types.ts";
import type { Way } from "../pages/types.ts";
import type { ReasonCounts, Refusal } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";

export type Job = {
  readonly id: number;
  readonly command: string;
  readonly settings: Settings;
  readonly round: number;
};

export type Target = { readonly url: URL; readonly weight: number | undefined };

export type Seed = {
  readonly id: number;
  readonly url: string;
  /** With the credentials that `url` lacks. */
  readonly target: string;
  readonly weight: number | null;
  landing: string | null;
};

/** A queue of work: one seed's URLs on one origin. */
export type Lane = { readonly seed: number; readonly origin: string };

/** The lanes that a change has put work into. */
export type Woken = { readonly pages: readonly Lane[]; readonly pictures: readonly Lane[] };

export type NewPage = {
  readonly url: string;
  readonly depth: number;
  readonly role: string;
  readonly rank: number;
  readonly wraps?: boolean;
  readonly routed?: boolean;
  /** The place of its thumbnail on the page that links to it, from 1. */
  readonly position?: number;
  /** A heavier one comes sooner. 1 if absent. */
  readonly weight?: number;
  /** Above 0, it may be part of a trap. The least of its links' counts. */
  readonly doubt?: number;
  /** Why it is only noted, and not to be visited. */
  readonly leftOut?: Refusal["reason"];
};

export type ClaimedPage = Lane & {
  readonly id: number;
  readonly url: string;
  readonly depth: number;
  readonly role: string;
  readonly referrer: string | null;
  readonly wraps: 0 | 1;
  readonly routed: 0 | 1;
  readonly thorough: 0 | 1;
  readonly doubt: number;
};

export type NewPicture = Picture & {
  /** It is the picture of the thumbnail that led to its page, and takes that thumbnail's place. */
  readonly adopted?: boolean;
  /** A smaller file is not kept, on top of the filter. */
  readonly minBytes?: number;
  readonly weight?: number;
  /** Why it is only noted, and not to be fetched. */
  readonly leftOut?: Refusal;
  /** The user named it. */
  readonly isTarget?: boolean;
};

export type PageResult = {
  readonly state: "done" | "skipped" | "failed" | "left";
  readonly refusal?: Refusal;
  readonly links?: readonly NewPage[];
  readonly pictures?: readonly NewPicture[];
  readonly offers?: readonly Picture[];
  readonly read?: { url: string; way: Way; encoding: string; title: string; hasFallbacks: boolean };
};

export type ClaimedPicture = Lane & {
  readonly id: number;
  readonly found: NewPicture;
  readonly page: number;
  /** Sent as the Referer. */
  readonly pageUrl: string;
  readonly pageDepth: number;
  readonly homeUrl: string;
  readonly encoding: string | null;
  readonly position: number;
  readonly total: number;
  readonly waitsOn: number | null;
  /** Its page was already read again for a fresh URL, or its URL opened as a page. */
  readonly retried: 0 | 1;
};

export type StoredFile = Proof & {
  readonly id: number;
  readonly path: string;
  readonly url: string;
  readonly sha256: string;
  readonly bytes: number;
};

export type NewFile = Omit<StoredFile, "id"> & { readonly picture: number; readonly terms?: Terms | undefined };

/** What decides whether an image is new: its bytes, its pixels, and the files of its page outside two areas. */
export type Rivalry = Proof & {
  readonly url: string;
  readonly sha256: string;
  readonly page: number;
  readonly upToArea: number;
  readonly fromArea: number;
};

/** What the decision to add a file rests on, where other workers may have changed that since. */
export type Terms = {
  readonly rivalry: Rivalry;
  readonly stamp: string;
  readonly seed: number;
  /** It replaces no other file. */
  readonly needsRoom: boolean;
  readonly despiteNotice: boolean;
};

/** What became of one URL. With both a file and a refusal, the file is the better version. */
export type Verdict = {
  readonly url: string;
  readonly file?: number;
  readonly refusal?: Refusal;
  readonly measure?: Measure & { readonly bytes?: number };
};

export type PictureResult = {
  readonly state: "done" | "skipped" | "failed";
  readonly refusal?: Refusal;
  readonly verdicts: readonly Verdict[];
};

/** What the page that a thumbnail waits on has come to. */
export type Linked = { readonly url: string; readonly offers: readonly Picture[] };

/** The queue of one job. Work is claimed, then completed by one call that also records what it found. */
export type Frontier = {
  hasPage(lane: Lane): Promise<boolean>;
  /** The first in the lane, or the one with this `id`. */
  claimPage(lane: Lane, id?: number): Promise<ClaimedPage | undefined>;
  claimPictures(lane: Lane, count: number, id?: number): Promise<ClaimedPicture[]>;
  countPages(): Promise<{ read: number; total: number }>;
  /** The role of each page that has been queued in this round. */
  rolesOf(this: void, urls: readonly string[]): Promise<(string | undefined)[]>;
  /** How many sitemaps, one within the other, have led to this page, itself included. */
  nestingOf(page: ClaimedPage): Promise<number>;
  /** Whether the seed has so many pictures queued that its pages should wait. */
  hasBacklog(seed: number): Promise<boolean>;
  addLinks(page: ClaimedPage, links: readonly NewPage[]): Promise<Woken>;
  /** Notes a redirect. False when its end is a page of its own, which then stands for both. */
  land(page: ClaimedPage, url: string): Promise<{ isNew: boolean; woken: Woken }>;
  completePage(page: ClaimedPage, result: PageResult): Promise<Woken>;
  completePicture(picture: ClaimedPicture, result: PictureResult): Promise<Woken>;
  /** Has the picture wait for `page`, or with none, for a new reading of its own. */
  postpone(picture: ClaimedPicture, page?: NewPage): Promise<Woken>;
  /** Has a page whose scripts may replace a dead image read again, the reference way. */
  lookForFallback(picture: ClaimedPicture): Promise<Woken>;
  redoPages(origin: string, way: Way): Promise<Woken>;
  /** Stops waiting for pages that this run will not read. */
  releaseWaiting(): Promise<Woken>;
};

export type Remainder = { readonly pending: number; readonly leftOut: ReasonCounts };

export type Pool = "pages" | "pictures";

export type Ticket = Lane & { readonly id: number; readonly lot: number };

export type WalkProgress = { steps: number; slot: number | null };

/** A job's queue as a walk sees it: two pools, to draw from by weight. */
export type Lottery = {
  /** What the next draw gives. It stays in its pool until it is taken. */
  next(pool: Pool, random: (label: string) => number, closedSeeds: readonly number[]): Promise<Ticket | undefined>;
  take(pool: Pool, ticket: Ticket): Promise<void>;
  countPictures(atMost: number): Promise<number>;
  progress(): Promise<WalkProgress>;
  noteProgress(progress: WalkProgress): Promise<void>;
  /** When a walk saved the latest file (1), the one before (2), and so on. */
  savedAt(back: number): Promise<number | undefined>;
};

/** What is known of images and files, across all jobs. */
export type Holdings = {
  verdictOn(url: string): Promise<(Omit<Verdict, "file"> & { file?: StoredFile }) | undefined>;
  withHash(sha256: string): Promise<StoredFile[]>;
  /** Files that could be other versions, by their fingerprints. */
  near(proof: Proof, equalSizeToo: boolean): Promise<StoredFile[]>;
  /** The files of a page's pictures whose area lies within the bounds, the latest first. */
  ofPage(page: number, minArea: number, maxArea: number): Promise<StoredFile[]>;
  linked(page: number): Promise<Linked>;
  /** The date beside a thumbnail that leads to the page. */
  thumbnailDate(page: number): Promise<string | undefined>;
  inline(url: string): Promise<Buffer | undefined>;
  isPathTaken(path: string): Promise<boolean>;
  /** Only where other workers add files too. `add` throws `Overtaken` unless the stamp still holds. */
  watch?(rivalry: Rivalry): Promise<{ stamp: string; neighbours: StoredFile[] }>;
  add(file: NewFile): Promise<StoredFile>;
  /** Takes a file out of the catalog, in favour of `by`. False if it had left already. */
  retire(file: StoredFile, by: StoredFile): Promise<boolean>;
  isNotice(sha256: string): Promise<boolean>;
  /** Takes out the files with this hash, and has their pictures chosen again. */
  markNotice(sha256: string): Promise<{ files: StoredFile[]; woken: Woken }>;
  /** The files that were taken out, until `forgetRetired` says that they have left the disk. */
  retired(): Promise<{ path: string; sha256: string }[]>;
  forgetRetired(path: string): Promise<void>;
};

export type Jobs = {
  /** Finds or creates the job. A finished one starts a new round, unless it `staysInRound`. */
  start(command: string, targets: readonly Target[], settings: Settings, staysInRound?: boolean): Promise<Job>;
  unfinished(): Promise<Job[]>;
  seedsOf(job: Job): Promise<Seed[]>;
  noteLanding(seed: Seed): Promise<void>;
  cookiesOf(job: Job): Promise<PlainCookie[]>;
  saveCookies(job: Job, cookies: readonly PlainCookie[]): Promise<void>;
};
