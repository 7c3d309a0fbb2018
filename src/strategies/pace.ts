import type { WanderSettings } from "../settings/types.ts";

export const DAY_MS = 86_400_000;
/** Fifteen minutes between pictures. */
const DEFAULT_DAILY = 96;
/** Under a quota, the sleep after a step that need not wait for it. */
const SHORT_SLEEP_MS = 3000;
const SHORT_SLEEPS_PER_PICTURE = 50;
const LONGEST_BACKOFF_MS = 365 * DAY_MS;

export type Pace = {
  /** Pictures a day, or 0 for as many as the sleeps allow. */
  readonly daily: number;
  readonly isUneven: boolean;
  /** Milliseconds to sleep after a step. `luck` is from 0 up to 1. */
  sleep(failuresInARow: number, luck: number): number;
};

export function paceOf({ daily: asked, wait, randomWait, exponential }: WanderSettings): Pace {
  const daily = asked || (wait === undefined ? DEFAULT_DAILY : 0);
  const base = daily > 0 ? Math.min(SHORT_SLEEP_MS, DAY_MS / daily / SHORT_SLEEPS_PER_PICTURE) : wait! * 1000;
  return {
    daily,
    isUneven: randomWait,
    sleep(failuresInARow, luck) {
      const doublings = exponential ? Math.min(64, failuresInARow) : 0;
      return Math.min(LONGEST_BACKOFF_MS, base * 2 ** doublings) * (randomWait ? 0.5 + luck : 1);
    },
  };
}
