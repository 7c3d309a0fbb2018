import { type JobOptions, startJob } from "./engine/commands.ts";
import type { Run } from "./engine/events.ts";

export { type JobOptions, resume, type ResumeOptions } from "./engine/commands.ts";

/** Saves the pictures of a site, breadth first. Await the result for its report, or iterate it for its events. */
export function crawl(options: JobOptions): Run {
  return startJob("crawl", options);
}
