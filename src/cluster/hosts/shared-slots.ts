import { HostSlots, type Pause, type Turn } from "../../net/host-slots.ts";
import { allot, type Share } from "./allot.ts";
import type { Route, RouteState } from "./host-rows.ts";

/** A share outlasts a short lull, such as the gap between two pages. */
const LINGER_MS = 300;
/** While no one else asks for it, it outlasts a longer one. */
const KEPT_MS = 3000;

export type Broker = {
  readonly shift: number;
  hasLease(): boolean;
  tracks(slots: SharedSlots): boolean;
  /** `isUrgent` says that a request is waiting with no slot granted. */
  noteUse(slots: SharedSlots, isUrgent: boolean): void;
  notePause(socket: string, until: number): void;
};

/** A host's slots, of which this worker may use only those that the database shows as its own. */
export class SharedSlots extends HostSlots implements Route {
  readonly route: string;
  readonly socket: string;
  readonly #most: number;
  readonly #broker: Broker;
  #granted = 0;
  /** The greatest demand of late, and when that was. */
  #peak = { demand: 0, at: 0 };
  #usedAt = -Infinity;

  constructor({ route, socket }: Route, most: number, pause: Pause, broker: Broker) {
    super(most, pause);
    [this.route, this.socket, this.#most, this.#broker] = [route, socket, most, broker];
  }

  override get idle(): boolean {
    return super.idle && !this.#broker.tracks(this);
  }

  protected override get share(): number {
    return this.#broker.hasLease() ? this.#granted : 0;
  }

  override take(turn: Turn): Promise<() => void> {
    const taking = super.take(turn);
    this.#wanted();
    this.#broker.noteUse(this, this.#granted === 0);
    return taking;
  }

  override pause(until: number): void {
    if (until > this.pausedUntil) this.#broker.notePause(this.socket, until);
    super.pause(until);
  }

  /**
   * The share to write down, and how many slots that grants. A lesser grant holds at once, and a greater one waits
   * for `grant`. Undefined if the database has it right already.
   */
  propose({ now, pause, shares }: RouteState): (Share & Route & { granted: number }) | undefined {
    if (pause > 0) super.pause(Date.now() + pause);
    const { shift } = this.#broker;
    const others = shares.filter((share) => share.shift !== shift);
    const noted = shares.find((share) => share.shift === shift) ?? { shift, held: 0, wanted: 0, since: now };
    const demand = this.#wanted();
    // While no one else is there, the rise and fall of demand is not worth a write.
    const isKept = others.length === 0 && performance.now() - this.#usedAt < KEPT_MS;
    const wanted = isKept ? noted.wanted || demand : demand;
    const { granted, since } = allot(this.#most, { ...noted, wanted }, others, now);
    this.#granted = Math.min(this.#granted, granted);
    const held = Math.max(granted, this.taken);
    if (held === noted.held && wanted === noted.wanted && since === noted.since && granted === this.#granted)
      return undefined;
    return { route: this.route, socket: this.socket, shift, held, wanted, since, granted };
  }

  grant(granted: number): void {
    this.#granted = granted;
    this.serve();
  }

  /** Whether the database has anything of ours on this host, or is about to. */
  get isInUse(): boolean {
    return this.#granted > 0 || this.#wanted() > 0;
  }

  #wanted(): number {
    const { demand } = this;
    const now = performance.now();
    if (demand > 0) this.#usedAt = now;
    if (demand >= this.#peak.demand || now - this.#peak.at > LINGER_MS) this.#peak = { demand, at: now };
    return this.#peak.demand;
  }
}
