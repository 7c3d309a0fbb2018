import { activity, whenIdle } from "./activity.ts";
import { now, runNextTimer } from "./clock.ts";
import { drawFrame, isAnimating } from "./frames.ts";
import { realNow, tick } from "./natives.ts";
import { PATIENCE } from "./patience.ts";

const MAX_EXTENSIONS = 300;
const QUIET_TICKS = 3;

/**
 * Waits for the page's real work, and jumps its clock up to `horizon` milliseconds past the last thing new.
 * A page that has not come to rest by `deadline`, in real time, is read as it stands.
 */
export async function settle(horizon: number, deadline: number): Promise<void> {
  let busyUntil = realNow() + PATIENCE.busy;
  let limit = now() + horizon;
  let { stirs, news } = activity;
  let [quiet, extensions] = [0, 0];
  while (realNow() < Math.min(deadline, busyUntil)) {
    await tick();
    const idle = whenIdle(deadline - realNow());
    if (idle) {
      const began = realNow();
      await idle;
      // Time spent waiting for the server is no part of the look ahead.
      limit += realNow() - began;
      busyUntil += realNow() - began;
    }
    if (activity.news !== news && extensions++ < MAX_EXTENSIONS) {
      [limit, busyUntil] = [now() + horizon, realNow() + PATIENCE.busy];
    }
    quiet = activity.stirs === stirs ? quiet + 1 : 0;
    ({ stirs, news } = activity);
    if (quiet < QUIET_TICKS) continue;
    const hasStepped = isAnimating() && runNextTimer(limit);
    if (!hasStepped && !(await drawFrame()) && !runNextTimer(limit)) return;
    quiet = QUIET_TICKS - 1;
  }
}
