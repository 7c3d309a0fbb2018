import { activity } from "./activity.ts";
import { guarded, Map, realClearTimeout, realNow, realSetTimeout, tick } from "./natives.ts";

type Timer = { due: number; readonly every: number | undefined; readonly callback: unknown; readonly args: unknown[] };

/** A timer that has asked the server this often, and changed nothing, is a poll. */
const MAX_DRY_REQUESTS = 4;

const timers = new Map<number, Timer>();
const requesters = new Map<string, { dry: number; news: number }>();
let lastId = 1_000_000;
let skipped = 0;
let alarm: { id: number; due: number } | undefined;

export function now(): number {
  return realNow() + skipped;
}

export function schedule(callback: unknown, delay: unknown, args: unknown[] = [], repeats = false): number {
  // A floor, so that a timer that keeps setting itself still moves the clock.
  const wait = Math.max(Number(delay) || 0, repeats ? 4 : 1);
  timers.set(++lastId, { due: now() + wait, every: repeats ? wait : undefined, callback, args });
  arm(now() + wait);
  return lastId;
}

export function cancel(id: unknown): void {
  timers.delete(Number(id));
}

/** Jumps to the next timer and runs it. False when none is due by `limit`. */
export function runNextTimer(limit: number): boolean {
  const next = earliest((timer) => timer.due <= limit && !isPoll(timer));
  if (!next) return false;
  skipped += Math.max(0, next[1].due - now());
  run(...next);
  arm(now());
  return true;
}

export function hasTimerWithin(milliseconds: number): boolean {
  return (earliest(() => true)?.[1].due ?? Infinity) <= now() + milliseconds;
}

function earliest(isWanted: (timer: Timer) => boolean): [number, Timer] | undefined {
  let first: [number, Timer] | undefined;
  for (const entry of timers) if ((!first || entry[1].due < first[1].due) && isWanted(entry[1])) first = entry;
  return first;
}

function isPoll({ callback }: Timer): boolean {
  if (requesters.size === 0) return false;
  const record = requesters.get(String(callback));
  return record !== undefined && record.dry >= MAX_DRY_REQUESTS && record.news === activity.news;
}

function run(id: number, timer: Timer): void {
  const { callback, args, every } = timer;
  if (every === undefined) timers.delete(id);
  else timer.due = now() + every;
  const { requests, news } = activity;
  activity.waitsForRequests = !isPoll(timer);
  guarded(() =>
    typeof callback === "function" ? Reflect.apply(callback, window, args) : window.eval(String(callback)),
  );
  activity.waitsForRequests = true;
  if (activity.requests === requests) return;
  const record = requesters.get(String(callback));
  requesters.set(String(callback), { dry: record?.news === news ? record.dry + 1 : 1, news });
}

/** One real timer drives all of the page's, so that they keep their order across jumps. */
function arm(due: number): void {
  if (alarm && alarm.due <= due - skipped) return;
  if (alarm) realClearTimeout(alarm.id);
  alarm = { due: due - skipped, id: realSetTimeout(() => void ring(), Math.min(due - now(), 2 ** 30)) };
}

async function ring(): Promise<void> {
  const rungAt = now();
  let next = earliest(() => true);
  for (; next && next[1].due <= rungAt; next = earliest(() => true)) {
    run(...next);
    await tick();
  }
  alarm = undefined;
  if (next) arm(next[1].due);
}

export function installClock(): void {
  const RealDate = Date;
  const dateNow = (): number => RealDate.now() + Math.round(skipped);
  performance.now = now;
  Object.assign(window, {
    setTimeout: (callback: unknown, delay: unknown, ...args: unknown[]) => schedule(callback, delay, args),
    setInterval: (callback: unknown, delay: unknown, ...args: unknown[]) => schedule(callback, delay, args, true),
    clearTimeout: cancel,
    clearInterval: cancel,
    requestIdleCallback: (callback: unknown) => schedule(callback, 1, [{ didTimeout: false, timeRemaining: () => 50 }]),
    cancelIdleCallback: cancel,
    Date: new Proxy(RealDate, {
      construct: (target, args, newTarget) =>
        Reflect.construct(target, args.length > 0 ? args : [dateNow()], newTarget) as object,
      get: (target, name): unknown => (name === "now" ? dateNow : Reflect.get(target, name)),
    }),
  });
}
