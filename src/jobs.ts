import type { WorkerOptions } from "./cluster/commands.ts";
import { type JobOptions, type OwnOptions, type ResumeOptions, startMirror } from "./engine/commands.ts";
import type { Run } from "./engine/events.ts";
import { resumeOnce, startOnce } from "./engine/one-run.ts";
import { startRun } from "./engine/run.ts";
import type { mirror as mirrorCommand } from "./settings/commands/mirror.ts";

export type { JobOptions, ResumeOptions } from "./engine/commands.ts";
export type { WorkerOptions } from "./cluster/commands.ts";
export type { Inspect } from "./engine/context.ts";
export type { Transfer } from "./engine/events.ts";
export { ignore, type IgnoreOptions, type IgnoreReport } from "./engine/ignore.ts";
export type { Listing, ListingEntry } from "./extract/listings/types.ts";
export type { Choice, Choose } from "./strategies/types.ts";

export type GalleryOptions = Omit<JobOptions, "sitemap"> & OwnOptions["gallery"];

/** `seeds` may be left out when `inputFile` gives them. */
export type WanderOptions = Omit<Partial<JobOptions>, "cluster"> & OwnOptions["wander"];

/** Without `seeds`, it goes on with the targets that `dir` has. */
export type MirrorOptions = Omit<
  Partial<JobOptions>,
  (typeof mirrorCommand.without)[number] | "sitemap" | "cluster" | "choose" | "stopSearching"
> &
  OwnOptions["mirror"] & { readonly dir: string };

/** Saves the pictures of a site, breadth first. Await the result for its report, or iterate it for its events. */
export function crawl(options: JobOptions): Run {
  return startOnce("crawl", options);
}

/** Saves the galleries that a thumbnail post links to, three levels deep at most. */
export function gallery(options: GalleryOptions): Run {
  return startOnce("gallery", options);
}

/** Walks the web at random, at a pace or by a daily quota, until a limit or the signal stops it. */
export function wander(options: WanderOptions): Run {
  return startOnce("wander", { ...options, seeds: options.seeds ?? [] });
}

/** Goes on with every unfinished job of a collection, and retries what failed. */
export function resume(options: ResumeOptions): Run {
  return resumeOnce(options);
}

/** Joins the jobs of a cluster, until none is under way. Its report is of its own part. */
export function worker(options: WorkerOptions): Run {
  return startRun(async (emit) => (await import("./cluster/commands.ts")).runWorker(options, emit));
}

/** Copies every file of directory listings or URL lists into `<dir>/data`, byte for byte. */
export function mirror(options: MirrorOptions): Run {
  return startMirror({ ...options, seeds: options.seeds ?? [] });
}
