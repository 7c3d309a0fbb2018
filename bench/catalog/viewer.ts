import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright";
import { findBrowsers } from "../../dist/index.js";

export const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");

const HAS_THUMBNAIL = "document.querySelector('.tile.loaded')";
const HAS_EVERY_THUMBNAIL = `${HAS_THUMBNAIL} &&
  [...document.querySelectorAll('.tile.loading')].every((tile) => tile.getBoundingClientRect().top > innerHeight)`;
const SCROLL = `(async () => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 120; last += gaps.at(-1)) {
    scrollBy(0, 40);
    gaps.push((await new Promise(requestAnimationFrame)) - last);
  }
  return gaps.sort((a, b) => a - b)[114];
})()`;

/** One visit, with a new server and a new browser, so that no thumbnail is cached. */
export async function timeViewer(dir: string, count: number): Promise<Record<string, number>> {
  await using browser = await chromium.launch({ executablePath: (await findBrowsers())[0]?.path });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, bypassCSP: true });
  const times: Record<string, number> = {};
  let start = performance.now();
  const note = async (name: string, condition: string): Promise<void> => {
    await page.waitForFunction(condition);
    times[name] = performance.now() - start;
  };
  const tallyStarts = (text: string) => `document.querySelector('.tally').textContent.startsWith('${text}')`;

  using server = spawn(process.execPath, [MAIN, "view", dir, "--port", "0", "--no-open"]);
  const [address] = (await once(server.stdout, "data")) as [Buffer];
  times["view, until it prints its address"] = performance.now() - start;
  start = performance.now();
  await page.goto(String(address), { waitUntil: "commit" });
  await note("page, until the first thumbnail", HAS_THUMBNAIL);
  await note("page, until every thumbnail in sight", HAS_EVERY_THUMBNAIL);
  await note("page, until it knows every picture", tallyStarts(`${count.toLocaleString("en")} pictures`));
  times["frame while scrolling, 95th percentile"] = await page.evaluate<number>(SCROLL);
  start = performance.now();
  await page.getByRole("searchbox").fill(`IMG_${count}.jpg`);
  await note("search", tallyStarts("1 of"));
  return times;
}
