import type { Lottery, WalkProgress } from "../collection/types.ts";
import { DAY_MS, type Pace } from "../strategies/pace.ts";
import { LONGEST_NAP_MS } from "./clock.ts";

/** Pictures that were missed while the walk was away are made up at this many times the usual rate. */
const CATCHING_UP = 4;

/** Spreads a day's pictures over evenly spaced slots, and lets no 24 hours hold more than a day's. */
export class Quota {
  readonly #pace: Pace;
  readonly #lottery: Lottery;
  readonly #progress: WalkProgress;
  readonly #random: (label: string) => number;
  readonly #interval: number;
  #lookedAt = Date.now();

  /** Moves the slot in `progress`, for the caller to store. */
  constructor(pace: Pace, lottery: Lottery, progress: WalkProgress, random: (label: string) => number) {
    [this.#pace, this.#lottery, this.#progress, this.#random] = [pace, lottery, progress, random];
    this.#interval = DAY_MS / pace.daily;
  }

  /** When the next picture may be taken. */
  async dueAt(): Promise<number> {
    const { daily, isUneven } = this.#pace;
    const now = Date.now();
    const savedAt = async (back: number) => Math.min(now, (await this.#lottery.savedAt(back)) ?? -Infinity);
    const [latest, dayOld] = [await savedAt(1), await savedAt(daily)];
    // Two neighbours that each stray by a quarter are from half to one and a half intervals apart.
    const play = isUneven ? this.#interval / 2 : 0;
    const roomAt = dayOld + DAY_MS - play;
    const isPresent = now - this.#lookedAt < 2 * LONGEST_NAP_MS;
    let slot = this.#progress.slot ?? Math.max(now, latest + this.#interval);
    // Slots that pass while the day is full are not owed, or one absence would bunch the pictures for ever.
    if (isPresent && slot < now && roomAt > now + this.#interval) slot += now - this.#lookedAt;
    // The upper bound is for a quota that was raised, or a clock that was set back.
    slot = Math.min(Math.max(slot, now - DAY_MS), now + 2 * this.#interval);
    [this.#progress.slot, this.#lookedAt] = [slot, now];
    const stray = latest === -Infinity ? 0 : play * (this.#random(`slot ${latest}`) - 0.5);
    return Math.max(slot + stray, roomAt, latest + this.#interval / CATCHING_UP);
  }

  count(pictures: number): void {
    this.#progress.slot = (this.#progress.slot ?? Date.now()) + pictures * this.#interval;
  }
}
