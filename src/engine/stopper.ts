import { isDiskFull } from "../collection/disk-full.ts";
import type { Settings } from "../settings/types.ts";
import { LONGEST_NAP_MS } from "./clock.ts";
import type { Report } from "./events.ts";
import type { Limits } from "./limits.ts";

/** Ends a run early, and remembers why. */
export class Stopper implements Disposable {
  readonly controller = new AbortController();
  readonly #searching = new AbortController();
  readonly pageSignal = AbortSignal.any([this.controller.signal, this.#searching.signal]);
  ended: Report["ended"] | undefined;
  #timer: Disposable | undefined;

  constructor({ timelimit }: Pick<Settings, "timelimit">, signal: AbortSignal | undefined) {
    if (signal?.aborted) this.stop("interrupted");
    signal?.addEventListener("abort", () => this.stop("interrupted"), { signal: this.controller.signal });
    if (timelimit > 0) this.#stopAt(Date.now() + timelimit * 1000);
  }

  stop(ended: Report["ended"]): void {
    this.ended ??= ended;
    this.controller.abort();
  }

  /** Has `signal` end the reading of pages, and leave the pictures to be saved. */
  stopSearchOn(signal: AbortSignal | undefined, onStop: () => void): void {
    const stop = (): void => {
      this.ended ??= "interrupted";
      this.#searching.abort();
      onStop();
    };
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop, { signal: this.controller.signal });
  }

  /** Gives the function that is told each outcome, and stops the run after too many failures in a row. */
  stopOnErrors(limits: Limits): Limits["noteOutcome"] {
    return (state) => {
      limits.noteOutcome(state);
      if (limits.hasTooManyErrors) this.stop("max-errors");
    };
  }

  /** A full disk ends the run in good order. Any other error is the caller's. */
  readonly stopOrThrow = (error: unknown): void => {
    if (!isDiskFull(error)) throw error;
    this.stop("disk-full");
  };

  /** `heldBackBy` is the flag of a limit that left work undone. */
  ending(heldBackBy: string | undefined): Pick<Report, "ended" | "limit"> {
    const limit = this.ended === "limit" ? "--timelimit" : this.ended ? undefined : heldBackBy;
    return { ended: this.ended ?? (limit ? "limit" : "finished"), limit };
  }

  [Symbol.dispose](): void {
    this.#timer?.[Symbol.dispose]();
    this.controller.abort();
  }

  #stopAt(time: number): void {
    if (time <= Date.now()) this.stop("limit");
    else this.#timer = setTimeout(() => this.#stopAt(time), Math.min(time - Date.now(), LONGEST_NAP_MS));
  }
}
