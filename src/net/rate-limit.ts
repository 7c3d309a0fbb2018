/** After an idle spell, this much time's worth of bytes passes at once. It also makes up for timers that fire late. */
const BURST_MS = 100;

/** One budget of bytes a second, shared by all transfers. */
export class RateLimit {
  /** Among how many processes the budget is split. */
  sharers = 1;
  readonly #msPerByte: number;
  #paidUntil = 0;

  constructor(bytesPerSecond: number) {
    this.#msPerByte = 1000 / bytesPerSecond;
  }

  /** Books `bytes`, and gives the milliseconds to wait before using them. */
  book(bytes: number): number {
    const now = performance.now();
    this.#paidUntil = Math.max(this.#paidUntil, now - BURST_MS) + bytes * this.#msPerByte * this.sharers;
    return this.#paidUntil - now;
  }
}
