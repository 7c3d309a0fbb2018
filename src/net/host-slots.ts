import type { Proxy } from "./proxies/parse.ts";

/** Above this many hosts, what is known of the idle ones is forgotten. */
const MAX_HOSTS = 4096;
/** Four answers win one slot back, so a host that fails one request in ten keeps its pace. */
const GROWTH = 0.25;

export type Turn = { readonly urgent: boolean; readonly retry: boolean; readonly signal: AbortSignal };
type Waiter = { grant(): void; refuse(reason: unknown): void };

/** A host that asks for a pause gets it from every proxy. */
export type Pause = { until: number };

/** How many requests one host is given at once, and whose turn is next. */
export class HostSlots {
  readonly #pause: Pause;
  readonly #most: number;
  #allowed: number;
  #taken = 0;
  /** In the order served: pages and what they need, then images; in each, retries go first. */
  readonly #queues = [new Set<Waiter>(), new Set<Waiter>(), new Set<Waiter>(), new Set<Waiter>()] as const;
  #timer: NodeJS.Timeout | undefined;

  constructor(most: number, pause: Pause = { until: 0 }) {
    this.#pause = pause;
    this.#most = most;
    this.#allowed = most;
  }

  get pausedUntil(): number {
    return this.#pause.until;
  }

  get idle(): boolean {
    return this.demand === 0 && this.pausedUntil <= Date.now();
  }

  get taken(): number {
    return this.#taken;
  }

  /** How many slots would be in use if only the host's own health set the limit. */
  get demand(): number {
    const waiting = this.#queues.reduce((sum, queue) => sum + queue.size, 0);
    return Math.max(this.#taken, Math.min(Math.floor(this.#allowed), this.#taken + waiting));
  }

  /** How many of the slots are this process's to use. */
  protected get share(): number {
    return this.#most;
  }

  /** Gives a function that frees the slot, and may be called twice. */
  async take(turn: Turn): Promise<() => void> {
    turn.signal.throwIfAborted();
    if (this.#hasRoom() && !this.#nextQueue()) this.#taken++;
    else await this.#queue(turn);
    let held = true;
    return () => {
      if (!held) return;
      held = false;
      this.#taken--;
      this.serve();
    };
  }

  answered(): void {
    this.#allowed = Math.min(this.#most, this.#allowed + GROWTH);
  }

  failed(): void {
    this.#allowed = Math.max(1, this.#allowed - 1);
  }

  overloaded(): void {
    this.#allowed = Math.max(1, this.#allowed / 2);
  }

  pause(until: number): void {
    this.#pause.until = Math.max(this.pausedUntil, until);
  }

  close(reason: unknown): void {
    for (const queue of this.#queues) for (const waiter of queue) waiter.refuse(reason);
  }

  #queue({ urgent, retry, signal }: Turn): Promise<void> {
    const queue = urgent ? this.#queues[retry ? 0 : 1] : this.#queues[retry ? 2 : 3];
    return new Promise((resolve, reject) => {
      const onAbort = () => waiter.refuse(signal.reason);
      const leave = () => {
        queue.delete(waiter);
        signal.removeEventListener("abort", onAbort);
      };
      const waiter: Waiter = {
        grant: () => {
          leave();
          this.#taken++;
          resolve();
        },
        refuse: (reason) => {
          leave();
          reject(reason);
          this.#watchPause();
        },
      };
      signal.addEventListener("abort", onAbort);
      queue.add(waiter);
      this.serve();
    });
  }

  protected serve(): void {
    for (let queue = this.#nextQueue(); queue && this.#hasRoom(); queue = this.#nextQueue()) {
      queue.values().next().value?.grant();
    }
    this.#watchPause();
  }

  /** The timer runs only while someone waits, so that a pause alone never keeps the process alive. */
  #watchPause(): void {
    clearTimeout(this.#timer);
    if (!this.#nextQueue() || !this.#hasFreeSlot()) return;
    this.#timer = setTimeout(() => this.serve(), Math.max(1, this.pausedUntil - Date.now()));
  }

  #nextQueue(): Set<Waiter> | undefined {
    return this.#queues.find((queue) => queue.size > 0);
  }

  #hasRoom(): boolean {
    return this.#hasFreeSlot() && this.pausedUntil <= Date.now();
  }

  #hasFreeSlot(): boolean {
    return this.#taken + 1 <= Math.min(this.#allowed, this.share);
  }
}

/** The slots of every host, by `host:port` and then by proxy. */
export class Hosts {
  readonly #hosts = new Map<string, { pause: Pause; slots: Map<Proxy | undefined, HostSlots> }>();

  of(socket: string, most: number, proxy?: Proxy): HostSlots {
    if (this.#hosts.size >= MAX_HOSTS && !this.#hosts.has(socket)) {
      for (const [key, { slots }] of this.#hosts) if (slots.values().every(({ idle }) => idle)) this.#hosts.delete(key);
    }
    const host = this.#hosts.getOrInsertComputed(socket, () => ({ pause: { until: 0 }, slots: new Map() }));
    return host.slots.getOrInsertComputed(proxy, () => this.open(socket, most, host.pause, proxy));
  }

  protected open(_socket: string, most: number, pause: Pause, _proxy: Proxy | undefined): HostSlots {
    return new HostSlots(most, pause);
  }

  pause(socket: string, until: number): void {
    for (const slots of this.#hosts.get(socket)?.slots.values() ?? []) slots.pause(until);
  }

  pausedUntil(socket: string): number {
    const until = this.#hosts.get(socket)?.pause.until ?? 0;
    return until > Date.now() ? until : 0;
  }

  close(reason: unknown): void {
    for (const host of this.#hosts.values()) for (const slots of host.slots.values()) slots.close(reason);
  }
}
