import type { ClaimedPage, Frontier, Woken } from "../collection/types.ts";
import { perHostAt } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import type { JobContext } from "./context.ts";
import { Lanes, type Origin } from "./lanes.ts";
import type { Limits } from "./limits.ts";
import type { Order, Start, Work } from "./scheduler.ts";

const PAGES_AT_ONCE = 32;
const PAGES_PER_ORIGIN = 8;
const PICTURES_AT_ONCE = 128;
/** More than the host's slots, as a picture that is being decoded has given its slot back. */
const PICTURES_BEYOND_SLOTS = { each: 16, shared: 64 };
/** A claim costs much the same for one picture as for several. */
const PICTURES_PER_CLAIM = 8;
const HURRIED_PAGES_PER_SECOND = 12;

/** Hosts and seeds take turns, as fast as the limits and each host's pace allow. */
export class Turns implements Order {
  readonly pagesAtOnce: number;
  readonly #frontier: Frontier;
  readonly #limits: Limits;
  readonly #settings: Settings;
  readonly #stir: () => void;
  readonly #pages = new Lanes();
  readonly #pictures = new Lanes();

  constructor({ frontier, limits, settings, wake }: JobContext, isOneByOne: boolean) {
    [this.#frontier, this.#limits, this.#settings, this.#stir] = [frontier, limits, settings, wake];
    this.pagesAtOnce = isOneByOne ? 1 : settings.concurrency || PAGES_AT_ONCE;
  }

  add({ pages, pictures }: Woken): void {
    this.#pages.add(pages);
    this.#pictures.add(pictures);
  }

  get originsWithPages(): number {
    return this.#pages.size;
  }

  /** How many more pages and pictures could be in hand. */
  get room(): { pages: number; pictures: number } {
    const pictures = Math.max(PICTURES_AT_ONCE, 2 * this.#settings.perHost) - this.#pictures.active;
    return { pages: this.pagesAtOnce - this.#pages.active, pictures };
  }

  /** What is under way at an origin, and what the limits would still let begin. `pagesAt` is in epoch milliseconds. */
  stateOf(name: string): { active: number; pagesAt: number; hasPictures: boolean } {
    const [pages, pictures] = [this.#pages.get(name), this.#pictures.get(name)];
    return {
      active: (pages?.active ?? 0) + (pictures?.active ?? 0),
      pagesAt: pages?.seeds.values().some((seed) => this.#limits.mayVisit(seed)) ? pages.nextAt : Infinity,
      hasPictures: pictures?.seeds.values().some((seed) => this.#limits.roomForFiles(seed) > 0) ?? false,
    };
  }

  /** Starts no more work at an origin, until it is added again. */
  drop(name: string): void {
    for (const lanes of [this.#pages, this.#pictures]) lanes.drop(name);
  }

  async startDue(work: Work, start: Start): Promise<number> {
    return Math.min(await this.#startPictures(work, start), await this.#startPages(work, start));
  }

  async #startPages(work: Work, start: Start): Promise<number> {
    let dueAt = Infinity;
    for (const origin of this.#pages.inTurn()) {
      if (this.#pages.active >= this.pagesAtOnce) break;
      if (origin.active >= (origin.delay === undefined ? 1 : Math.min(PAGES_PER_ORIGIN, this.#perHost(origin))))
        continue;
      if (origin.waitsUntil > Date.now() && origin.seeds.values().some((seed) => this.#limits.mayVisit(seed))) {
        dueAt = Math.min(dueAt, origin.waitsUntil);
        continue;
      }
      const seed = await this.#nextSeed(origin);
      if (seed === undefined) continue;
      const readyAt = Math.max(origin.nextAt, work.pausedUntil(origin.name));
      const lane = { seed, origin: origin.name };
      if (readyAt > Date.now() && (await this.#frontier.hasPage(lane))) {
        dueAt = Math.min(dueAt, (origin.waitsUntil = readyAt));
        continue;
      }
      const page = await this.#frontier.claimPage(lane);
      if (page) {
        this.#limits.countVisit(seed, 1);
        this.#pages.served(origin, seed, 1);
        // Until its own delay is known, the next page waits.
        if (origin.delay !== 0) origin.delay = undefined;
        start(this.#visit(work, page, origin).finally(() => this.#pages.finished(origin)));
      } else {
        this.#pages.emptied(origin, seed);
      }
      // There may be more to start at once.
      dueAt = 0;
      this.#stir();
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
    this.#stir();
    await work.visit(page, Math.max(1, this.#pages.size) / delay > HURRIED_PAGES_PER_SECOND);
  }

  async #startPictures(work: Work, start: Start): Promise<number> {
    let dueAt = Infinity;
    for (const origin of this.#pictures.inTurn()) {
      const beyond = Math.max(
        PICTURES_BEYOND_SLOTS.each,
        Math.floor(PICTURES_BEYOND_SLOTS.shared / this.#pictures.size),
      );
      const room = this.#perHost(origin) + beyond - origin.active;
      const free = Math.min(this.room.pictures, room);
      if (free <= 0 || room < PICTURES_PER_CLAIM) continue;
      const seed = origin.seeds.values().find((each) => this.#limits.roomForFiles(each) > 0);
      if (seed === undefined) continue;
      // Pictures that only wait for their host would take the room of other hosts'.
      const pausedUntil = work.pausedUntil(origin.name);
      if (pausedUntil > 0 && origin.active > 0) {
        dueAt = Math.min(dueAt, pausedUntil);
        continue;
      }
      const count = Math.min(Math.ceil(free / origin.seeds.size), this.#limits.roomForFiles(seed) - origin.active);
      if (count <= 0) continue;
      const pictures = await this.#frontier.claimPictures({ seed, origin: origin.name }, count);
      if (pictures.length > 0) this.#pictures.served(origin, seed, pictures.length);
      for (const picture of pictures) start(work.collect(picture).finally(() => this.#pictures.finished(origin)));
      if (pictures.length < count) this.#pictures.emptied(origin, seed);
      if (pictures.length < free && origin.seeds.size > 0) {
        dueAt = 0;
        this.#stir();
      }
    }
    return dueAt;
  }

  #perHost({ name }: Origin): number {
    return perHostAt(this.#settings, name);
  }
}
