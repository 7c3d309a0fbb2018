import { hash } from "node:crypto";
import type { Catalog, Steps } from "../../collection/catalog.ts";
import { Hosts, type HostSlots, type Pause } from "../../net/host-slots.ts";
import type { Proxy } from "../../net/proxies/parse.ts";
import type { RateLimit } from "../../net/rate-limit.ts";
import { countBusy, lockRoutes, noteShares, pauseHost, statesOf } from "./host-rows.ts";
import { type Broker, SharedSlots } from "./shared-slots.ts";

/** How soon a worker hears of another's wish for slots, or of a pause that a host has asked of another. */
const TICK_MS = 100;

type Parts = {
  readonly catalog: Catalog;
  readonly shift: number;
  readonly job: number;
  /** Given when there is a limit to split. */
  readonly rate: RateLimit | undefined;
  readonly hasLease: () => boolean;
  readonly onError: (error: unknown) => void;
};

/** Keeps this worker's shares of all hosts in step with the database: of those it has a turn at, and of any other. */
export class SharedHosts extends Hosts implements AsyncDisposable {
  readonly #parts: Parts;
  readonly #broker: Broker;
  readonly #inUse = new Set<SharedSlots>();
  /** They have no slot, so they are not kept waiting for a look at all the others. */
  readonly #urgent = new Set<SharedSlots>();
  readonly #pauses = new Map<string, number>();
  readonly #loop: Promise<void>;
  #stirred = Promise.withResolvers<void>();
  #isClosed = false;

  constructor(parts: Parts) {
    super();
    this.#parts = parts;
    this.#broker = {
      shift: parts.shift,
      hasLease: parts.hasLease,
      tracks: (slots) => this.#inUse.has(slots),
      noteUse: (slots, isUrgent) => {
        if (isUrgent && !this.#inUse.has(slots)) this.#stir(() => this.#urgent.add(slots));
        this.#inUse.add(slots);
      },
      notePause: (socket, until) => this.#stir(() => this.#pauses.set(socket, until)),
    };
    this.#loop = this.#keepInStep().catch(parts.onError);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#stir(() => (this.#isClosed = true));
    await this.#loop;
  }

  protected override open(socket: string, most: number, pause: Pause, proxy: Proxy | undefined): HostSlots {
    const route = proxy ? `${socket} ${hash("sha256", `${proxy.username}@${proxy.label}`)}` : socket;
    return new SharedSlots({ route, socket }, most, pause, this.#broker);
  }

  #stir(change: () => unknown): void {
    change();
    this.#stirred.resolve();
  }

  async #keepInStep(): Promise<void> {
    for (let tickAt = 0; ;) {
      {
        using _ = setTimeout(this.#stirred.resolve, Math.max(0, tickAt - performance.now()));
        await this.#stirred.promise;
      }
      this.#stirred = Promise.withResolvers();
      await this.#tellOfPauses();
      if (this.#isClosed) return;
      const isTick = performance.now() >= tickAt - 1;
      if (isTick) tickAt = performance.now() + TICK_MS;
      const due = new Set([...this.#urgent, ...(isTick ? await this.#outOfStep() : [])]);
      for (const slots of due) this.#urgent.delete(slots);
      if (due.size > 0) await this.#settle([...due]);
    }
  }

  async #tellOfPauses(): Promise<void> {
    for (const [socket, until] of this.#pauses) {
      this.#pauses.delete(socket);
      await this.#parts.catalog.change(() => pauseHost(socket, until - Date.now()));
    }
  }

  /** Looks without locks, as mostly nothing has changed. */
  async #outOfStep(): Promise<SharedSlots[]> {
    const { catalog, shift, job, rate } = this.#parts;
    const routes = [...this.#inUse];
    if (routes.length === 0) return [];
    if (rate) rate.sharers = Math.max(1, await catalog.look(() => countBusy(job)));
    const states = await catalog.look(() => statesOf(routes));
    return routes.filter((slots, index) => {
      const state = states[index]!;
      if (slots.propose(state)) return true;
      if (!slots.isInUse && !state.shares.some((share) => share.shift === shift)) this.#inUse.delete(slots);
      return false;
    });
  }

  async #settle(routes: readonly SharedSlots[]): Promise<void> {
    const grants = await this.#parts.catalog.change(function* (): Steps<(number | undefined)[]> {
      yield* lockRoutes(routes);
      const states = yield* statesOf(routes);
      const shares = routes.map((slots, index) => slots.propose(states[index]!));
      yield* noteShares(shares.filter((share) => share !== undefined));
      return shares.map((share) => share?.granted);
    });
    for (const [index, granted] of grants.entries()) if (granted !== undefined) routes[index]!.grant(granted);
  }
}
