import type { Frontier, Job, Jobs, Seed, Woken } from "../collection/types.ts";
import type { Listing } from "../extract/listings/types.ts";
import type { Access } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Choose } from "../strategies/types.ts";
import type { BarringNet } from "./barring-net.ts";
import type { Inputs } from "./inputs.ts";
import type { Limits } from "./limits.ts";
import type { Emit } from "./run.ts";
import type { Tallies } from "./tallies.ts";

export type Inspect = (listing: Listing, url: URL, text: string) => Listing | Promise<Listing>;

export type Hooks = {
  /** Asked before a link is followed, on top of the scope. */
  readonly filter?: (url: URL) => boolean;
  /** Gets each page: the DOM of a rendered one, else the HTML as served. */
  readonly visit?: (url: URL, content: string) => unknown;
  /** Stops the run, which then resolves as "interrupted" and can be resumed. */
  readonly signal?: AbortSignal;
  /** For `gallery`: picks from the first page's links and images. */
  readonly choose?: Choose;
  /** For `gallery`: stops reading pages. What was found is saved, and the run resolves as "interrupted". */
  readonly stopSearching?: AbortSignal;
  /** For `mirror`: gets each listing as it was parsed, and gives back the one to go by. */
  readonly inspect?: Inspect;
};

/** What the parts of one running job share. */
export type JobContext = {
  readonly job: Job;
  readonly settings: Settings;
  readonly hooks: Hooks;
  readonly jobs: Pick<Jobs, "noteLanding" | "saveCookies">;
  readonly frontier: Frontier;
  readonly net: BarringNet;
  readonly inputs: Inputs;
  readonly tallies: Tallies;
  readonly limits: Limits;
  readonly signal: AbortSignal;
  /** Also aborted when only the reading of pages is to stop. */
  readonly pageSignal: AbortSignal;
  readonly emit: Emit;
  seed(this: void, id: number): Seed;
  accessOf(this: void, seed: number): Promise<Access>;
  wake(this: void, woken?: Woken): void;
  /** Counts the end of a piece of work towards --max-errors. */
  noteOutcome(this: void, state: "done" | "skipped" | "failed"): void;
};
