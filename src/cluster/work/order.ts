import type { Job, Pool, Woken } from "../../collection/types.ts";
import type { JobContext } from "../../engine/context.ts";
import type { Order, Start, Work } from "../../engine/scheduler.ts";
import type { Turns } from "../../engine/turns.ts";
import { socketOf } from "../../net/urls.ts";
import { type Waits, waitsAt } from "../hosts/host-rows.ts";
import { lanesAt, offerAt, POOLS } from "./lanes.ts";
import type { SharedLimits } from "./limits.ts";
import type { Need, Offer, Turn } from "./queue.ts";
import { conclude } from "./runs.ts";
import type { Session } from "./session.ts";
import { putBackClaims } from "./shift-rows.ts";
import type { Shift } from "./shift.ts";

/** After this long a turn starts no more work, and its host goes to the back of the queue. */
const TURN_MS = 10_000;
const MOST_TURNS = 256;
const TURNS_AT_ONCE = 8;
/** A turn soon has about this many pages in hand. */
const PAGES_PER_TURN = 4;
const POLL_MS = 150;
/** A queue that stays empty is asked less and less often. */
const SLOWEST_POLL_MS = 600;
/** A host that has work beyond one worker's room for this long gets another. */
const INVITE_MS = 1000;
/** A longer wait for a host is spent in the queue, where it takes no worker's room. */
const LONGEST_WAIT_MS = 2000;
/** What it takes a worker to get to a turn. */
const LEAD_MS = 500;

type Stay = { turn: Turn; isOpen: boolean; endsAt: number; invitesAt: number };

type Parts = {
  readonly session: Session;
  readonly shift: Shift;
  readonly limits: SharedLimits;
  readonly context: JobContext;
  /** The order of a single machine, which here knows only the origins that this worker has a turn at. */
  readonly inner: Turns;
  readonly pace: (work: Work) => Work;
};

/** Takes turns from the queue while this worker has room, and calls for turns wherever it finds work. */
export class SharedOrder implements Order {
  readonly #parts: Parts;
  readonly #job: Job;
  readonly #stays = new Map<string, Stay>();
  readonly #offers = new Map<string, Offer>();
  #pollAt = 0;
  #pollMs = POLL_MS;
  #isOver = false;

  constructor(parts: Parts) {
    [this.#parts, this.#job] = [parts, parts.shift.run.job];
  }

  add(woken: Woken): void {
    const isOurs = ({ origin }: { origin: string }): boolean => this.#stays.get(origin)?.isOpen === true;
    this.#parts.inner.add({ pages: woken.pages.filter(isOurs), pictures: woken.pictures.filter(isOurs) });
    for (const pool of POOLS) for (const lane of woken[pool]) if (!isOurs(lane)) this.#offer(pool, lane.origin);
  }

  async startDue(work: Work, start: Start): Promise<number> {
    if (this.#isOver) return Infinity;
    try {
      const dueAt = await this.#parts.inner.startDue(this.#parts.pace(work), start);
      await this.#review();
      const hasMore = await this.#takeTurns();
      if (this.#stays.size === 0 && !hasMore) this.#isOver = await this.#rest();
      return hasMore || this.#isOver ? 0 : Math.min(dueAt, this.#stays.size > 0 ? Date.now() + POLL_MS : this.#pollAt);
    } catch (error) {
      // This way the scheduler lets what is under way end first.
      start(Promise.reject(error as Error));
      return 0;
    }
  }

  #offer(need: Need, origin: string, inMs = 0): void {
    this.#offers.getOrInsertComputed(`${need} ${origin}`, () => offerAt(this.#job, need, origin, inMs));
  }

  /** Ends the turns that have nothing under way, and asks for help with those that have too much. */
  async #review(): Promise<void> {
    const { inner, session, shift } = this.#parts;
    const now = Date.now();
    const ended: Stay[] = [];
    for (const [origin, stay] of this.#stays) {
      const { active, pagesAt, hasPictures } = inner.stateOf(origin);
      const isOverdue = stay.isOpen && now >= stay.endsAt;
      if (isOverdue) {
        if (pagesAt < Infinity) this.#offer("pages", origin, pagesAt - now - LEAD_MS);
        if (hasPictures) this.#offer("pictures", origin);
      } else if (stay.isOpen && now >= stay.invitesAt) {
        stay.invitesAt = now + INVITE_MS;
        if (hasPictures || pagesAt < now - INVITE_MS) this.#offer("help", origin);
      }
      const isSpent = active === 0 && !hasPictures && pagesAt > now + LONGEST_WAIT_MS;
      if (isOverdue || isSpent) {
        stay.isOpen = false;
        inner.drop(origin);
      }
      if (!stay.isOpen && active === 0) ended.push(stay);
    }
    // The catalog has the last word on what is left. A call for it comes before the end of the turn, so none is lost.
    await Promise.all(ended.map(({ turn }) => this.#survey(turn.origin, 0)));
    const offers = [...this.#offers.values()];
    this.#offers.clear();
    await session.queue.offer(this.#job.id, offers);
    await this.#end(ended.map(({ turn }) => turn));
    for (const { turn } of ended) this.#stays.delete(turn.origin);
    if (ended.length + offers.length > 0) this.#pollAt = 0;
    shift.requireLease();
  }

  /** Gives the origin's work that can begin within `patience`, and calls for turns for the rest. */
  async #survey(origin: string, patience: number): Promise<Woken> {
    const { shift, limits } = this.#parts;
    const job = this.#job;
    const url = origin.startsWith("http") ? URL.parse(origin) : null;
    const [lanes, { pause, pace }] = await shift.catalog.look(function* () {
      const found = yield* lanesAt(job, limits, origin, patience > 0 ? undefined : 1);
      const hasWork = found.pages.length + found.pictures.length > 0;
      const waits: Waits = url && hasWork ? yield* waitsAt(socketOf(url)) : { pause: 0, pace: 0 };
      return [found, waits] as const;
    });
    const soon = (pool: Pool, wait: number) => {
      if (Math.max(0, wait) < patience) return lanes[pool];
      if (lanes[pool].length > 0) this.#offer(pool, origin, wait - LEAD_MS);
      return [];
    };
    return { pages: soon("pages", Math.max(pause, pace)), pictures: soon("pictures", pause) };
  }

  /** True if there was any. */
  async #takeTurns(): Promise<boolean> {
    const { inner, session, shift, context } = this.#parts;
    const { room } = inner;
    if (Date.now() < this.#pollAt || room.pictures <= 0 || this.#stays.size >= MOST_TURNS) return false;
    const { perHost, hosts } = context.settings;
    // With a host for each page that it can have in hand, no page of a worker's need wait for another's host.
    const lacking = inner.pagesAtOnce - inner.originsWithPages;
    const count = Math.min(
      TURNS_AT_ONCE,
      Math.max(1, room.pages > 0 ? Math.ceil(room.pages / PAGES_PER_TURN) : lacking),
    );
    const turns = await session.queue.takeTurns(this.#job.id, {
      count,
      atLeast: room.pages > 0 ? "help" : lacking > 0 ? "pages" : "pictures",
      notAt: [...this.#stays].flatMap(([origin, { isOpen }]) => (isOpen ? origin : [])),
      tiers: [perHost, ...Object.values(hosts).flatMap((host) => host.perHost ?? [])],
    });
    const now = Date.now();
    this.#pollMs = turns.length > 0 ? POLL_MS : Math.min(SLOWEST_POLL_MS, this.#pollMs * 1.2);
    if (turns.length < count) this.#pollAt = now + this.#pollMs;
    // A turn takes the place of any other that we have at its origin.
    const replaced: Turn[] = [];
    for (const turn of turns) {
      const earlier = this.#stays.get(turn.origin);
      if (earlier) replaced.push(earlier.turn);
      shift.turns.add(turn);
      this.#stays.set(turn.origin, { turn, isOpen: true, endsAt: now + TURN_MS, invitesAt: now + INVITE_MS });
    }
    await this.#end(replaced);
    const origins = new Set(turns.map(({ origin }) => origin));
    for (const woken of await Promise.all(origins.values().map((origin) => this.#survey(origin, LONGEST_WAIT_MS))))
      inner.add(woken);
    return turns.length > 0;
  }

  async #end(turns: readonly Turn[]): Promise<void> {
    const { session, shift } = this.#parts;
    await session.queue.endTurns(this.#job.id, turns);
    for (const turn of turns) shift.turns.delete(turn);
  }

  /** True once the run has ended. */
  async #rest(): Promise<boolean> {
    const { session, shift, limits } = this.#parts;
    if (limits.isCounting) {
      // A picture for which a limit had no room stays claimed.
      await shift.catalog.changeSoon(() => putBackClaims(this.#job, shift.id));
      await shift.catalog.look(() => limits.refresh([]));
      // A host that has asked for an hour's pause must not keep a run from ending at its limit.
      if (limits.isFull || limits.isOutOfVisits)
        await session.queue.discardCalls(this.#job.id, limits.isFull ? "pictures" : "pages");
    }
    return await conclude(session, shift.run);
  }
}
