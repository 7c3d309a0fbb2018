import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startPostgres } from "../../test/cluster/postgres.ts";
import { start } from "../../test/support/cli.ts";
import { filesIn, tempDir } from "../../test/support/folder.ts";
import { range } from "../../test/support/photos.ts";
import { readStat } from "../race/harness/proc.ts";
import { cpuSeconds } from "./cpu.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    hosts: { type: "string", default: "256" },
    pages: { type: "string", default: "18" },
    latency: { type: "string", default: "1500" },
  },
});

using sites = fork(join(import.meta.dirname, "sites.ts"), [values.hosts, values.pages, values.latency]);
const [seeds] = (await once(sites, "message")) as [string[]];
const expected = Number(values.hosts) * Number(values.pages);

/** From the first spawn to the last exit. No workers at all is the single machine. */
async function race(workers: number): Promise<void> {
  await using home = await tempDir();
  await using postgres = workers > 0 ? await startPostgres({}) : undefined;
  await writeFile(join(home.path, "seeds.txt"), seeds.join("\n"));
  const run = (...args: string[]) =>
    start(home.path, [...args, "--quiet", ...(postgres ? ["--cluster", postgres.url] : [])], "", 3_600_000).result;
  const cpuNow = () => [readStat(process.pid)!.reapedCpuSeconds, postgres ? cpuSeconds(postgres.pid()) : 0];

  const [began, before] = [performance.now(), cpuNow()];
  const ends = await Promise.all([
    run("seeds.txt", "-o", "out"),
    ...range(Math.max(0, workers - 1)).map(() => run("worker")),
  ]);
  const seconds = (performance.now() - began) / 1000;
  const [own, database] = cpuNow().map((now, index) => (now - before[index]!).toFixed(1));

  const saved = new Set((await filesIn(join(home.path, "out"))).map(({ sha256 }) => sha256)).size;
  if (saved !== expected || ends.some(({ code }) => code !== 0)) process.exitCode = 1;
  for (const { stderr } of ends) process.stderr.write(stderr);
  const name = workers === 0 ? "SQLite" : `${workers} on PostgreSQL`;
  console.log(
    `${name}: ${seconds.toFixed(1)} s, ${saved} of ${expected} pictures; CPU ${own} s, and ${database} s in PostgreSQL`,
  );
}

for (const workers of positionals.length > 0 ? positionals.map(Number) : [0, 1, 4]) await race(workers);
