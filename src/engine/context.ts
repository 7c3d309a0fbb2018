import type { Frontier, Job, Jobs, Seed, Woken } from "../collection/types.ts";
import type { Net } from "../net/net.ts";
import type { Access } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Limits } from "./limits.ts";
import type { Emit } from "./run.ts";
import type { Tallies } from "./tallies.ts";

export type Hooks = {
  /** Asked before a link is followed, on top of the scope. */
  readonly filter?: (url: URL) => boolean;
  /** Gets each page: the DOM of a rendered one, else the HTML as served. */
  readonly visit?: (url: URL, content: string) => unknown;
  /** Stops the run, which then resolves as "interrupted" and can be resumed. */
  readonly signal?: AbortSignal;
};

/** What the parts of one running job share. */
export type JobContext = {
  readonly job: Job;
  readonly settings: Settings;
  readonly hooks: Hooks;
  readonly jobs: Jobs;
  readonly frontier: Frontier;
  readonly net: Net;
  readonly tallies: Tallies;
  readonly limits: Limits;
  readonly signal: AbortSignal;
  readonly emit: Emit;
  seed(this: void, id: number): Seed;
  accessOf(this: void, seed: number): Promise<Access>;
  wake(this: void, woken: Woken): void;
  /** Counts the end of a piece of work towards --max-errors. */
  noteOutcome(this: void, state: "done" | "skipped" | "failed"): void;
};
