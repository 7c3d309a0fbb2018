/** A timer stands still while a laptop sleeps, so a long wait is many naps, with a look at the clock after each. */
export const LONGEST_NAP_MS = 30_000;

/** Calls `wake` after `milliseconds`, or sooner. */
export function nap(milliseconds: number, wake: () => void): Disposable {
  return setTimeout(wake, Math.min(LONGEST_NAP_MS, Math.max(0, milliseconds)));
}
