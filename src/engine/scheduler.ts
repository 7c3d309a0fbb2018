import type { ClaimedPage, ClaimedPicture, Frontier, Woken } from "../collection/types.ts";
import { settingsFor } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import { Lanes, type Origin } from "./lanes.ts";
import type { Limits } from "./limits.ts";

export type Work = {
  /** Seconds to leave between pages of this one's host. Undefined for what is no page after all. */
  delayFor(page: ClaimedPage): Promise<number | undefined>;
  /** In epoch milliseconds. */
  pausedUntil(origin: string): number;
  /** `hurried` says that pages are due faster than a browser could render them. */
  visit(page: ClaimedPage, hurried: boolean): Promise<void>;
  collect(picture: ClaimedPicture): Promise<void>;
};

const PAGES_AT_ONCE = 32;
const PAGES_PER_ORIGIN = 8;
const PICTURES_AT_ONCE = 128;
/** More than the host's slots, as a picture that is being decoded has given its slot back. */
const PICTURES_BEYOND_SLOTS = 12;
const HURRIED_PAGES_PER_SECOND = 12;

/** Hands out the queue's work as fast as the limits and each host's pace allow, until none is left. */
export class Scheduler {
  readonly #frontier: Frontier;
  readonly #limits: Limits;
  readonly #settings: Settings;
  readonly #pages = new Lanes();
  readonly #pictures = new Lanes();
  readonly #arrived: Woken[] = [];
  #stirred = Promise.withResolvers<void>();
  #failure: { error: unknown } | undefined;

  constructor(frontier: Frontier, limits: Limits, settings: Settings) {
    [this.#frontier, this.#limits, this.#settings] = [frontier, limits, settings];
  }

  wake(woken?: Woken): void {
    if (woken) this.#arrived.push(woken);
    this.#stirred.resolve();
  }

  /** The first error of any task aborts `stop`, and is thrown once the others have ended. */
  async run(work: Work, stop: AbortController): Promise<void> {
    const { signal } = stop;
    signal.addEventListener("abort", () => this.wake());
    const start = (lanes: Lanes, origin: Origin, task: Promise<void>): void => {
      const onError = (error: unknown): void => {
        if (!signal.aborted) this.#failure = { error };
        stop.abort(error);
      };
      void task.catch(onError).then(() => {
        lanes.finished(origin);
        this.wake();
      });
    };
    for (;;) {
      this.#stirred = Promise.withResolvers();
      for (const { pages, pictures } of this.#arrived.splice(0)) {
        this.#pages.add(pages);
        this.#pictures.add(pictures);
      }
      const dueAt = signal.aborted
        ? Infinity
        : Math.min(await this.#startPictures(work, start), await this.#startPages(work, start));
      if (this.#pages.active + this.#pictures.active === 0 && dueAt === Infinity && this.#arrived.length === 0) {
        const released = signal.aborted || this.#limits.isFull ? undefined : await this.#frontier.releaseWaiting();
        if (!released?.pictures.length) break;
        this.wake(released);
      }
      const timer = dueAt === Infinity ? undefined : setTimeout(() => this.wake(), dueAt - Date.now());
      await this.#stirred.promise;
      clearTimeout(timer);
    }
    if (this.#failure) throw this.#failure.error;
  }

  /** Returns when to look again even if nothing ends. */
  async #startPages(work: Work, start: (lanes: Lanes, origin: Origin, task: Promise<void>) => void): Promise<number> {
    let dueAt = Infinity;
    for (const origin of this.#pages.inTurn()) {
      if (this.#pages.active >= (this.#settings.concurrency || PAGES_AT_ONCE)) break;
      if (origin.active >= (origin.delay === undefined ? 1 : Math.min(PAGES_PER_ORIGIN, this.#perHost(origin))))
        continue;
      const seed = await this.#nextSeed(origin);
      if (seed === undefined) continue;
      const readyAt = Math.max(origin.nextAt, work.pausedUntil(origin.name));
      const lane = { seed, origin: origin.name };
      if (readyAt > Date.now() && (await this.#frontier.hasPage(lane))) {
        dueAt = Math.min(dueAt, readyAt);
        continue;
      }
      const page = await this.#frontier.claimPage(lane);
      if (page) {
        this.#limits.countVisit(seed, 1);
        this.#pages.served(origin, seed, 1);
        // Until its own delay is known, the next page waits.
        if (origin.delay !== 0) origin.delay = undefined;
        start(this.#pages, origin, this.#visit(work, page, origin));
      } else {
        this.#pages.emptied(origin, seed);
      }
      // There may be more to start at once.
      dueAt = 0;
      this.wake();
    }
    return dueAt;
  }

  async #nextSeed(origin: Origin): Promise<number | undefined> {
    for (const seed of origin.seeds) {
      if (this.#limits.mayVisit(seed) && !(this.#pictures.active > 0 && (await this.#frontier.hasBacklog(seed))))
        return seed;
    }
    return undefined;
  }

  async #visit(work: Work, page: ClaimedPage, origin: Origin): Promise<void> {
    const delay = await work.delayFor(page);
    if (delay === undefined) return work.visit(page, false);
    [origin.delay, origin.nextAt] = [delay, Date.now() + delay * 1000];
    this.wake();
    await work.visit(page, Math.max(1, this.#pages.size) / delay > HURRIED_PAGES_PER_SECOND);
  }

  async #startPictures(
    work: Work,
    start: (lanes: Lanes, origin: Origin, task: Promise<void>) => void,
  ): Promise<number> {
    let dueAt = Infinity;
    for (const origin of this.#pictures.inTurn()) {
      const free = Math.min(
        Math.max(PICTURES_AT_ONCE, 2 * this.#settings.perHost) - this.#pictures.active,
        this.#perHost(origin) + PICTURES_BEYOND_SLOTS - origin.active,
      );
      const seed = free > 0 ? origin.seeds.values().find((each) => this.#limits.roomForFiles(each) > 0) : undefined;
      if (seed === undefined) continue;
      const count = Math.min(Math.ceil(free / origin.seeds.size), this.#limits.roomForFiles(seed) - origin.active);
      if (count <= 0) continue;
      const pictures = await this.#frontier.claimPictures({ seed, origin: origin.name }, count);
      if (pictures.length > 0) this.#pictures.served(origin, seed, pictures.length);
      for (const picture of pictures) start(this.#pictures, origin, work.collect(picture));
      if (pictures.length < count) this.#pictures.emptied(origin, seed);
      if (pictures.length < free && origin.seeds.size > 0) {
        dueAt = 0;
        this.wake();
      }
    }
    return dueAt;
  }

  #perHost({ name }: Origin): number {
    const url = Object.keys(this.#settings.hosts).length > 0 ? URL.parse(name) : null;
    return (url ? settingsFor(this.#settings, url) : this.#settings).perHost;
  }
}
