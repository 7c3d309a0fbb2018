import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { resume, type Run, wander, type WanderOptions } from "../../dist/index.js";
import { images, links, page } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { world } from "./post.ts";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const START = Date.UTC(2030, 0, 1);
const elapsed = () => Date.now() - START;

/** The simulated clock: a nap passes at once, and `overslept` may make it longer, as a laptop's sleep does. */
const clock = vi.hoisted(() => ({ overslept: (): number => 0, onWake: (): void => undefined }));
vi.mock("../../dist/engine/clock.js", () => ({
  LONGEST_NAP_MS: 600_000,
  nap: (milliseconds: number, wake: () => void) =>
    setImmediate(() => {
      vi.setSystemTime(Date.now() + Math.ceil(Math.min(600_000, milliseconds)));
      vi.setSystemTime(Date.now() + clock.overslept());
      clock.onWake();
      wake();
    }),
}));

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["Date"], now: START });
  clock.overslept = () => 0;
});
afterEach(() => void vi.useRealTimers());

/** Each page has two links and `count` pictures. */
const endlessWeb = (count: number): Routes => ({
  "/robots.txt": "",
  "*": ({ url }) => {
    if (url.endsWith(".jpg")) return photo(url, 90);
    const n = Number(url.slice(1)) || 1;
    return page(links(`/${2 * n}`, `/${2 * n + 1}`) + images(...range(count).map((i) => `/p/${n}/${i}.jpg`)));
  },
});

const SETTINGS = { frequency: 0, render: "never", retries: 0, randomSeed: 1, dedupe: "exact" } as const;

/** When each picture was saved, until `end`. */
async function timesUntil(end: number, begin: (signal: AbortSignal) => Run): Promise<number[]> {
  const stop = new AbortController();
  clock.onWake = () => void (elapsed() >= end && stop.abort());
  const times = [];
  for await (const { event } of begin(stop.signal)) if (event === "saved") times.push(elapsed());
  return times;
}

const perDay = (times: number[], days: number) =>
  range(days).map((day) => times.filter((time) => Math.ceil((time + 1) / DAY) === day).length);
const gapsOf = (times: number[]) => times.slice(1).map((time, index) => time - times[index]!);

test("--daily 10 gives 10 ± 1 a day for 30 days, with random waits and restarts", async () => {
  await using w = await world(endlessWeb(400));
  const options = { ...SETTINGS, seeds: [w.sites[0].url()], dir: w.dir, daily: 10, wait: 1, randomWait: true };
  const times = await timesUntil(2.3 * DAY, (signal) => wander({ ...options, signal }));
  for (const day of [2.31, 2.32, 11.5, 30])
    times.push(...(await timesUntil(day * DAY, (signal) => resume({ dir: w.dir, signal }))));

  expect(perDay(times, 30).filter((count) => Math.abs(count - 10) > 1)).toEqual([]);
  expect(Math.abs(times.length - 300)).toBeLessThanOrEqual(1);
  expect(Math.min(...gapsOf(times))).toBeGreaterThan(1.1 * HOUR);
  expect(Math.max(...gapsOf(times))).toBeGreaterThan(3 * HOUR);
});

test("a laptop that is open 8 hours a day still gets its quota", async () => {
  await using w = await world(endlessWeb(400));
  clock.overslept = () => (elapsed() % DAY > 8 * HOUR ? DAY - (elapsed() % DAY) : 0);
  const options = { ...SETTINGS, seeds: [w.sites[0].url()], dir: w.dir, daily: 10 };
  const times = await timesUntil(5 * DAY, (signal) => wander({ ...options, signal }));
  expect(perDay(times, 5)).toEqual([4, 10, 10, 10, 10]);
});

test("a week's sleep brings no flood, and the pictures are evenly spread again after it", async () => {
  await using w = await world(endlessWeb(400));
  clock.overslept = () => (elapsed() > DAY && elapsed() < 8 * DAY ? 8 * DAY - elapsed() : 0);
  const options = { ...SETTINGS, seeds: [w.sites[0].url()], dir: w.dir, daily: 10 };
  const times = await timesUntil(12 * DAY, (signal) => wander({ ...options, signal }));
  expect(perDay(times, 12).slice(8)).toEqual([10, 10, 10, 10]);
  expect(Math.max(...gapsOf(times.slice(-10)))).toBeLessThan(3 * HOUR);
});

test("by default the first picture comes within minutes and the next ones 15 apart, even where there are few", async () => {
  await using w = await world(endlessWeb(1));
  const times = await timesUntil(50 * MINUTE, (signal) =>
    wander({ ...SETTINGS, seeds: [w.sites[0].url()], dir: w.dir, signal, maxVisits: 200 }),
  );
  expect(times[0]).toBeLessThan(2 * MINUTE);
  expect(times.map((time) => Math.round(time / (15 * MINUTE)))).toEqual([0, 1, 2, 3]);
});

/** The seconds between the requests of a walk whose pages answer with `statuses` in turn. */
async function sleepsOf(statuses: number[], options: WanderOptions): Promise<number[]> {
  const times: number[] = [];
  const body = page(links(...statuses.slice(1).map((_, n) => `/${n}`)));
  const answer = () => ({ status: statuses[times.push(elapsed()) - 1], body });
  await using w = await world({ "/robots.txt": "", "*": answer });
  clock.onWake = () => undefined;
  await wander({ ...SETTINGS, seeds: [w.sites[0].url()], dir: w.dir, wait: "1m", ...options });
  return gapsOf(times).map((gap) => gap / 1000);
}

test("the sleep doubles with each failure in a row, and a success resets it", async () => {
  const statuses = [200, 500, 500, 500, 200, 404, 500, 200];
  expect(await sleepsOf(statuses, {})).toEqual([60, 120, 240, 480, 60, 60, 120]);
  expect(await sleepsOf(statuses, { exponential: false })).toEqual(Array(7).fill(60));
});

test("random sleeps range from half to one and a half times --wait", async () => {
  const sleeps = await sleepsOf(Array<number>(80).fill(200), { randomWait: true });
  expect([Math.min(...sleeps), Math.max(...sleeps)].map((seconds) => Math.round(seconds / 10))).toEqual([3, 9]);
});
