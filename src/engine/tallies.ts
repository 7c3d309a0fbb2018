import type { Seed, StoredFile } from "../collection/types.ts";
import type { ReasonCounts, Refusal } from "../reasons.ts";
import type { SeedReport, Tally } from "./events.ts";

export function emptyTally(): Tally {
  return { pages: 0, saved: 0, bytes: 0, duplicates: 0, skipped: {}, failed: {} };
}

export function addCounts(into: ReasonCounts, counts: ReasonCounts): void {
  for (const [reason, count] of Object.entries(counts) as [Refusal["reason"], number][])
    into[reason] = (into[reason] ?? 0) + count;
}

/** Beyond this many files, one that is replaced is taken off the total alone. */
const MAX_REMEMBERED = 200_000;

/** What a run has done, in all and seed by seed. */
export class Tallies {
  readonly total = emptyTally();
  rendered = 0;
  readonly #seeds = new Map<number, SeedReport>();
  readonly #savedBy = new Map<number, number>();
  readonly #isAlone: boolean;
  #firstFile = Infinity;

  /** Beside other workers, a later file need not be one of ours. */
  constructor({ isAlone = true } = {}) {
    this.#isAlone = isAlone;
  }

  get seeds(): SeedReport[] {
    return [...this.#seeds.values()];
  }

  open({ id, url }: Seed): void {
    this.#seeds.getOrInsertComputed(id, () => ({ url, ...emptyTally() }));
  }

  of(seed: number): SeedReport {
    return this.#seeds.get(seed)!;
  }

  count(seed: number, what: "pages" | "duplicates"): void {
    for (const tally of [this.total, this.of(seed)]) tally[what]++;
  }

  miss(seed: number, state: "skipped" | "failed", { reason }: Refusal): void {
    for (const tally of [this.total, this.of(seed)]) addCounts(tally[state], { [reason]: 1 });
  }

  saved(seed: number, file: StoredFile): void {
    this.#firstFile = Math.min(this.#firstFile, file.id);
    this.#savedBy.set(file.id, seed);
    if (this.#savedBy.size > MAX_REMEMBERED) this.#savedBy.delete(this.#savedBy.keys().next().value!);
    this.#add([this.total, this.of(seed)], file, 1);
  }

  /** A mirrored file, which nothing replaces. */
  downloaded(seed: number, bytes: number): void {
    this.#add([this.total, this.of(seed)], { bytes }, 1);
  }

  /** A file of an earlier run does not count against this one. */
  removed(file: StoredFile): void {
    const seed = this.#savedBy.get(file.id);
    if (seed !== undefined || (this.#isAlone && file.id >= this.#firstFile))
      this.#add(seed === undefined ? [this.total] : [this.total, this.of(seed)], file, -1);
  }

  #add(tallies: readonly Tally[], { bytes }: { bytes: number }, sign: 1 | -1): void {
    for (const tally of tallies) [tally.saved, tally.bytes] = [tally.saved + sign, tally.bytes + sign * bytes];
  }
}
