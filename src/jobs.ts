import { type JobOptions, type OwnOptions, startJob } from "./engine/commands.ts";
import type { Run } from "./engine/events.ts";

export { type JobOptions, resume, type ResumeOptions } from "./engine/commands.ts";
export type { Choice, Choose } from "./strategies/types.ts";

export type GalleryOptions = Omit<JobOptions, "sitemap"> & OwnOptions["gallery"];

/** `seeds` may be left out when `inputFile` gives them. */
export type WanderOptions = Partial<JobOptions> & OwnOptions["wander"];

/** Saves the pictures of a site, breadth first. Await the result for its report, or iterate it for its events. */
export function crawl(options: JobOptions): Run {
  return startJob("crawl", options);
}

/** Saves the galleries that a thumbnail post links to, three levels deep at most. */
export function gallery(options: GalleryOptions): Run {
  return startJob("gallery", options);
}

/** Walks the web at random, at a pace or by a daily quota, until a limit or the signal stops it. */
export function wander(options: WanderOptions): Run {
  return startJob("wander", { ...options, seeds: options.seeds ?? [] });
}
