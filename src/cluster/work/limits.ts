import { get, getEach, type Steps } from "../../collection/catalog.ts";
import type { ClaimedPage, Job } from "../../collection/types.ts";
import { Limits } from "../../engine/limits.ts";
import { Tallies } from "../../engine/tallies.ts";

type Counts = { readonly seed: number; readonly visits: number; readonly saved: number };

const ALL = 0;

/**
 * The limits, on the counts of all workers. Between transactions it goes by the counts that it saw last. Within one,
 * `count` locks and reads them, so that a decision on them is exact.
 */
export class SharedLimits extends Limits {
  readonly #job: Job;
  readonly #counts = new Map<number, Counts>();
  readonly #noVisits = new WeakSet<ClaimedPage>();
  readonly #onOutcome: ((hasFailed: boolean) => void) | undefined;

  constructor(job: Job, onOutcome?: (hasFailed: boolean) => void) {
    super(job.settings, new Tallies());
    [this.#job, this.#onOutcome] = [job, onOutcome];
  }

  get isPerSeed(): boolean {
    return this.#job.settings.visitsPerSeed + this.#job.settings.imagesPerSeed > 0;
  }

  /** Without a limit nothing is counted, so that workers need not queue for one row. */
  get isCounting(): boolean {
    return this.#rowsOf([1]).length > 0;
  }

  *count(seed: number, { visits = 0, saved = 0 } = {}): Steps<void> {
    this.#note(
      yield* getEach<Counts>(
        `insert into counts values (:job, :seed, :visits, :saved) on conflict (job, seed)
         do update set visits = counts.visits + :visits, saved = counts.saved + :saved returning seed, visits, saved`,
        this.#rowsOf([seed]).map((row) => ({ ...row, visits, saved })),
      ),
    );
  }

  *refresh(seeds: readonly number[]): Steps<void> {
    const sql = "select seed, visits, saved from counts where job = :job and seed = :seed";
    this.#note(yield* getEach<Counts>(sql, this.#rowsOf(seeds)));
  }

  wasNoVisit(page: ClaimedPage): boolean {
    return this.#noVisits.has(page);
  }

  override giveBack(page: ClaimedPage): void {
    this.#noVisits.add(page);
  }

  /** The claim has counted it. */
  override countVisit(): void {}

  override noteOutcome(state: "done" | "skipped" | "failed"): void {
    if (state !== "skipped" && this.#job.settings.maxErrors > 0) this.#onOutcome?.(state === "failed");
  }

  protected override visits(seed = ALL): number {
    return this.#counts.get(seed)?.visits ?? 0;
  }

  protected override saved(seed = ALL): number {
    return this.#counts.get(seed)?.saved ?? 0;
  }

  #rowsOf(seeds: readonly number[]): { job: number; seed: number }[] {
    const { maxVisits, imageCount } = this.#job.settings;
    const counted = [...(maxVisits + imageCount > 0 ? [ALL] : []), ...(this.isPerSeed ? seeds : [])];
    return counted.map((seed) => ({ job: this.#job.id, seed }));
  }

  #note(rows: readonly (Counts | undefined)[]): void {
    for (const row of rows) if (row) this.#counts.set(row.seed, row);
  }
}

/** Gives the failures in a row, over all workers. */
export function* countOutcome(job: number, hasFailed: boolean): Steps<number> {
  const row = yield* get<{ errors: number }>(
    `update runs set errors = (errors + 1) * :hasFailed where job = :job and (:hasFailed = 1 or errors > 0) returning errors`,
    { job, hasFailed },
  );
  return row?.errors ?? 0;
}
