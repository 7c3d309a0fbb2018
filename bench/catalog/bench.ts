import { spawnSync } from "node:child_process";
import { mkdtempDisposable, rm } from "node:fs/promises";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fill, imageUrl, SITE } from "./fill.ts";
import { MAIN, timeViewer } from "./viewer.ts";

const RUNS = 5;
/** Linux only. The portable maxRSS starts from that of the parent process. */
const TELL_PEAK = `data:text/javascript,import fs from "node:fs"; if (process.platform === "linux") process.on("exit", () =>
  console.error(fs.readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1].split("kB")[0]))`;
const { values } = parseArgs({
  options: { pictures: { type: "string", default: "100000" }, exports: { type: "string" } },
});
const count = Number(values.pictures);

await using folder = await mkdtempDisposable(join(tmpdir(), "bowerbird-catalog-"));
const dir = join(folder.path, "collection");
await fill(dir, count);
console.log(`${count} pictures; ${availableParallelism()} cores; load ${loadavg()[0]!.toFixed(1)}\n`);
await (values.exports ? timeExports(values.exports.split(",")) : timeAnswers());

async function timeAnswers(): Promise<void> {
  const commands = {
    status: [0, "status", dir],
    "why, an image": [0, "why", dir, imageUrl(count)],
    "why, a page": [0, "why", dir, `${SITE}/album/${Math.ceil(count / 100)}`],
    "why, an unknown URL": [1, "why", dir, imageUrl(count, "fulll")],
  } as const;
  const runs: Record<string, number>[] = [];
  for (let run = 0; run < RUNS; run++) {
    const times = Object.entries(commands).map(
      ([name, [code, ...args]]) => [name, timeCommand(args, code).ms] as const,
    );
    runs.push({ ...Object.fromEntries(times), ...(await timeViewer(dir, count)) });
  }
  console.log("| Milliseconds | Median | Least | Most |\n| --- | --: | --: | --: |");
  for (const name of Object.keys(runs[0]!)) {
    const sorted = runs.map((run) => Math.round(run[name]!)).sort((a, b) => a - b);
    console.log(`| ${name} | ${sorted[RUNS >> 1]} | ${sorted[0]} | ${sorted.at(-1)} |`);
  }
}

async function timeExports(formats: readonly string[]): Promise<void> {
  console.log("| Format | Seconds | Peak MB |\n| --- | --: | --: |");
  for (const format of formats) {
    const out = join(folder.path, "out");
    const { ms, megabytes } = timeCommand(["export", dir, "--format", format, "--out", out], 0);
    console.log(`| ${format} | ${(ms / 1000).toFixed(1)} | ${megabytes} |`);
    await rm(out, { recursive: true });
  }
}

function timeCommand(args: readonly string[], code: number): { ms: number; megabytes: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", TELL_PEAK, MAIN, ...args], { encoding: "utf8" });
  if (status !== code) throw new Error(`bowerbird ${args.join(" ")} exited ${status}: ${stderr}`);
  return { ms: performance.now() - start, megabytes: Math.round(Number(stderr) / 1024) };
}
