import type { ClaimedPage, PageResult, Woken } from "../collection/types.ts";
import type { Emit } from "./run.ts";

/** The estimate goes by this many of the latest pages. */
const RECENT_PAGES = 20;

/** Tells how far a directed search has come. */
export class Search {
  readonly #emit: Emit;
  readonly #began = performance.now();
  readonly #times = [this.#began];
  readonly #counts = { searched: 0, total: 0, direct: 0, embedded: 0 };
  #isStopped = false;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  /** Counts on from where an earlier run stopped. */
  open({ read, total }: { read: number; total: number }): void {
    Object.assign(this.#counts, { searched: read, total });
    this.#report();
  }

  begin({ url }: ClaimedPage): void {
    this.#report(url);
  }

  end({ pictures = [] }: PageResult, { pages }: Woken): void {
    const counts = this.#counts;
    counts.searched++;
    counts.total = Math.max(counts.searched, counts.total + pages.length);
    for (const { minBytes } of pictures) counts[minBytes === undefined ? "direct" : "embedded"]++;
    if (this.#times.push(performance.now()) > RECENT_PAGES) this.#times.shift();
    this.#report();
  }

  stop(): void {
    this.#isStopped = true;
    this.#report();
  }

  #report(page?: string): void {
    const left = this.#isStopped ? 0 : this.#counts.total - this.#counts.searched;
    const perPage = (this.#times.at(-1)! - this.#times[0]!) / (this.#times.length - 1) / 1000;
    this.#emit({
      event: "search",
      operation: left > 0 ? "searching" : "saving",
      ...(page !== undefined && { page }),
      ...this.#counts,
      seconds: (performance.now() - this.#began) / 1000,
      ...(left > 0 && this.#times.length > 1 && { secondsLeft: left * perPage }),
    });
  }
}
