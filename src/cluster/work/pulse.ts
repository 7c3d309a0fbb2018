import type { WorkerStatus } from "../../collection/records.ts";
import type { Tally } from "../../engine/events.ts";

const WINDOW_MS = 10_000;

export type Pulse = Omit<WorkerStatus, "name" | "silentFor">;

/** What `status` shows of a worker. */
export class PulseMeter {
  readonly #tally: Tally;
  readonly #samples: { at: number; pages: number; saved: number }[] = [];

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  take(hosts: number): Pulse {
    const [{ pages, saved }, at] = [this.#tally, performance.now()];
    this.#samples.push({ at, pages, saved });
    while (at - this.#samples[0]!.at > WINDOW_MS) this.#samples.shift();
    const first = this.#samples[0]!;
    const rate = (count: number): number => (count > 0 ? (count * 1000) / (at - first.at) : 0);
    return {
      hosts,
      pages,
      saved,
      pagesPerSecond: rate(pages - first.pages),
      picturesPerSecond: rate(saved - first.saved),
    };
  }
}
