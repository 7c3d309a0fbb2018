import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { tempDir } from "../../test/support/folder.ts";
import { readPssBytes, readTree } from "../race/harness/proc.ts";
import { PICTURES_PER_PAGE, serveSoak } from "./site.ts";

const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");
const LONGEST_RUN_MS = 60 * 60_000;
const MOST_MEGABYTES = 1000;
/** Leaves room for the noise of a shared machine. */
const LEAST_PACE_KEPT = 0.9;

/** Crawls the site, prints its pace and memory tenth by tenth, and says whether the goals are met. */
export async function soakCrawl(pages: number, render: string): Promise<boolean> {
  using site = await serveSoak(pages);
  await using home = await tempDir();
  const args = [MAIN, site.url, "--render", render, "--frequency", "0", "--json", "--quiet"];
  const child = spawn(process.execPath, args, {
    cwd: home.path,
    env: { ...process.env, HOME: home.path },
    stdio: ["ignore", "pipe", "inherit"],
    timeout: LONGEST_RUN_MS,
  });
  const closed = once(child, "close");
  let peak = 0;
  const sample = (): void => {
    peak = Math.max(peak, readTree(child.pid!).reduce((sum, { pid }) => sum + readPssBytes(pid), 0) / 1e6);
  };
  using _sampler = setInterval(sample, 1000);

  const tenths: { pace: number; megabytes: number }[] = [];
  const perTenth = (pages * PICTURES_PER_PAGE) / 10;
  let [saved, rendered, since] = [0, 0, 0];
  console.log("| Tenth | Pictures a second | Peak memory with the browser | Node alone |\n| --- | --- | --- | --- |");
  for await (const line of createInterface(child.stdout)) {
    const event = JSON.parse(line) as { event: string; rendered?: boolean };
    if (event.event === "page" && event.rendered) rendered++;
    if (event.event !== "saved") continue;
    // From the first picture, so that the browser's start does not flatter the last tenth.
    since ||= performance.now();
    if (++saved % perTenth !== 0) continue;
    sample();
    const own = (readPssBytes(child.pid!) / 1e6).toFixed(0);
    const pace = (perTenth * 1000) / (performance.now() - since);
    console.log(
      `| ${tenths.push({ pace, megabytes: peak })} | ${pace.toFixed(0)} | ${peak.toFixed(0)} MB | ${own} MB |`,
    );
    [since, peak] = [performance.now(), 0];
  }
  await closed;

  const most = Math.max(...tenths.map(({ megabytes }) => megabytes));
  const kept = (tenths[9]?.pace ?? 0) / (tenths[0]?.pace ?? 1);
  console.log(`\n${rendered} of ${pages} pages rendered, and ${saved} of ${perTenth * 10} pictures saved.`);
  console.log(`Peak memory ${most.toFixed(0)} MB. The last tenth ran at ${kept.toFixed(2)}× the first's pace.`);
  return child.exitCode === 0 && saved === perTenth * 10 && most < MOST_MEGABYTES && kept >= LEAST_PACE_KEPT;
}
