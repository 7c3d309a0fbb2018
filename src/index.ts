import { type JobOptions, startJob } from "./engine/commands.ts";
import type { Run } from "./engine/events.ts";

/** Saves the pictures of a site, breadth first. Await the result for its report, or iterate it for its events. */
export function crawl(options: JobOptions): Run {
  return startJob("crawl", options);
}

export { findBrowsers, type FoundBrowser, NO_BROWSER_REMEDY } from "./browser/find.ts";
export { login } from "./browser/login.ts";
export type { ExportRecord, JobStatus, Status } from "./collection/records.ts";
export { records, status } from "./collection/reports.ts";
export { type JobOptions, resume, type ResumeOptions } from "./engine/commands.ts";
export type { Report, Run, RunEvent, SeedReport, Tally } from "./engine/events.ts";
export { UsageError } from "./errors.ts";
export type { ImageType } from "./images/types.ts";
export { type Reason, type ReasonCounts, REASONS, type Refusal } from "./reasons.ts";
export type { Options } from "./settings/resolve.ts";
