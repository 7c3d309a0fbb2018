import type { ClaimedPage, ClaimedPicture, Woken } from "../collection/types.ts";
import { nap } from "./clock.ts";

export type Work = {
  /** Seconds to leave between pages of this one's host. Undefined for what is no page after all. */
  delayFor(page: ClaimedPage): Promise<number | undefined>;
  /** In epoch milliseconds. */
  pausedUntil(origin: string): number;
  /** `hurried` says that pages are due faster than a browser could render them. */
  visit(page: ClaimedPage, hurried: boolean): Promise<void>;
  collect(picture: ClaimedPicture): Promise<void>;
  /** Frees what a long sleep has no use for. */
  rest(): Promise<void>;
};

export type Start = (task: Promise<void>) => void;

/** Which work comes next, and when. */
export type Order<Tasks = Work> = {
  /** Hears of the lanes that have gained work. */
  add?(woken: Woken): void;
  /** Starts what is due. Returns when to look again even if nothing ends, in epoch milliseconds. */
  startDue(work: Tasks, start: Start): Promise<number>;
};

/** Hands out the queue's work in the strategy's order, until none is left. */
export class Scheduler {
  readonly #release: (() => Promise<Woken | undefined>) | undefined;
  readonly #arrived: Woken[] = [];
  #active = 0;
  #stirred = Promise.withResolvers<void>();
  #failure: { error: unknown } | undefined;

  /** `release` is asked, when all else is done, for pictures that wait in vain. */
  constructor(release?: () => Promise<Woken | undefined>) {
    this.#release = release;
  }

  wake(woken?: Woken): void {
    if (woken) this.#arrived.push(woken);
    this.#stirred.resolve();
  }

  /** The first error of any task aborts `stop`, and is thrown once the others have ended. */
  async run<Tasks>(order: Order<Tasks>, work: Tasks, stop: AbortController): Promise<void> {
    const { signal } = stop;
    signal.addEventListener("abort", () => this.wake());
    const onError = (error: unknown): void => {
      if (!signal.aborted) this.#failure = { error };
      stop.abort(error);
    };
    const start: Start = (task) => {
      this.#active++;
      void task.catch(onError).then(() => {
        this.#active--;
        this.wake();
      });
    };
    for (;;) {
      this.#stirred = Promise.withResolvers();
      for (const woken of this.#arrived.splice(0)) order.add?.(woken);
      const wasIdle = this.#active === 0;
      const dueAt = signal.aborted ? Infinity : await order.startDue(work, start);
      if (wasIdle && this.#active === 0 && dueAt === Infinity && this.#arrived.length === 0) {
        const released = signal.aborted ? undefined : await this.#release?.();
        if (!released?.pictures.length) break;
        this.wake(released);
      }
      using _ = dueAt === Infinity ? undefined : nap(dueAt - Date.now(), () => this.wake());
      await this.#stirred.promise;
    }
    if (this.#failure) throw this.#failure.error;
  }
}
