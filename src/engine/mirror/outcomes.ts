import type { Entry, EntryKind, EntryResult } from "../../collection/entry-types.ts";
import type { Refusal } from "../../reasons.ts";
import type { MirrorContext } from "./context.ts";

/** Where a listing led to one of these, we chose not to go on. Anything else that keeps a listed file from us is an error. */
const CHOSEN = new Set<Refusal["reason"]>(["robots", "refused", "private-address", "out-of-scope", "contains-itself"]);

export function resultOfFailure({ isTarget }: Entry, refusal: Refusal): EntryResult {
  if (refusal.reason === "ignored") return { state: "ignore", refusal };
  return { state: CHOSEN.has(refusal.reason) && !isTarget ? "skipped" : "error", refusal };
}

/** Counts and announces what was skipped or failed. */
export class Outcomes {
  readonly #context: MirrorContext;

  constructor(context: MirrorContext) {
    this.#context = context;
  }

  report(entry: Entry, { state, refusal, entries = [] }: EntryResult): void {
    const { tallies, noteOutcome } = this.#context;
    for (const { url, kind, leftOut } of entries) if (leftOut) this.#miss("skipped", entry.seed, url, kind, leftOut);
    if (state === "ok") noteOutcome("done");
    if (!refusal) return;
    const outcome = state === "error" ? "failed" : "skipped";
    if (entry.isTarget && outcome === "failed") tallies.of(entry.seed).problem = refusal;
    this.#miss(outcome, entry.seed, entry.url, entry.kind, refusal);
    noteOutcome(outcome);
  }

  #miss(event: "skipped" | "failed", seed: number, url: string, kind: EntryKind, refusal: Refusal): void {
    this.#context.tallies.miss(seed, event, refusal);
    this.#context.emit({ event, kind, url, seed: this.#context.seed(seed).url, ...refusal });
  }
}
