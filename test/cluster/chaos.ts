import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { crawl, exportTo, status, verify } from "../../dist/index.js";
import { start } from "../support/cli.ts";
import { filesIn, tempDir } from "../support/folder.ts";
import { query, startPostgres } from "./postgres.ts";
import { serveWeb } from "./web.ts";

export const PER_HOST = 3;

/** Each round stops one worker, kills another and adds two. `dir` is in place of a temporary folder. */
export type Plan = {
  sites: number;
  albums: number;
  rounds: number;
  dir?: string;
  render?: string;
  log?: (line: string) => void;
};

/** Several leases. A run whose sites hear nothing for this long is stuck. */
const STUCK_MS = 90_000;

/** Stops a worker at a moment when it is inside a transaction, and so holds locks. False if it never was. */
async function stopInTransaction(worker: ChildProcess, cluster: string): Promise<boolean> {
  const stuck = `select from pg_stat_activity where state = 'idle in transaction' and backend_xid is not null
    and clock_timestamp() - state_change > '50 ms'`;
  for (let tries = 0; tries < 25; tries++) {
    worker.kill("SIGSTOP");
    await setTimeout(60);
    if ((await query(cluster, stuck)).length > 0) return true;
    worker.kill("SIGCONT");
    await setTimeout(5 + tries);
  }
  worker.kill("SIGSTOP");
  return false;
}

/** Crawls one web twice: on one machine, and on a cluster whose workers and database suffer all that they can. */
export async function crawlThroughFaults({ sites, albums, rounds, dir, render = "never", log }: Plan) {
  await using home = await tempDir();
  await using postgres = await startPostgres();
  using web = await serveWeb({ sites, albums, latency: 40 });
  const [cluster, alone] = [postgres.url, join(home.path, "alone")];
  const hashesIn = async (folder: string) => (await filesIn(folder)).map(({ sha256 }) => sha256).sort();
  const requests = () => web.hosts.reduce((sum, host) => sum + host.requests, 0);
  log?.("Crawling on one machine");
  await crawl({ seeds: web.seeds, dir: alone, frequency: 0, render: "never", perHost: 32 });
  const step = requests() / (4 * rounds + 4);
  for (const host of web.hosts) [host.most, host.requests] = [0, 0];

  const started: ReturnType<typeof start>[] = [];
  const alive: typeof started = [];
  using _ = { [Symbol.dispose]: () => started.forEach(({ child }) => child.kill("SIGKILL")) };
  function add(...args: string[]): void {
    const worker = start(home.path, [...args, "--cluster", cluster, "--concurrency", "2"], "", 0);
    for (const list of [started, alive]) list.push(worker);
  }
  const shifts = () =>
    query<{ worker: string }>(cluster, "select worker from bowerbird.shifts where is_open").catch(() => []);
  const isAtWork = async ({ child }: (typeof started)[number]) =>
    (await shifts()).some(({ worker }) => worker.startsWith(`process ${child.pid} `));
  const isOver = ({ child }: (typeof started)[number]) => (child.exitCode ?? child.signalCode) !== null;
  const hasEnded = () => alive.some(isOver);
  async function until(what: string, condition: () => unknown): Promise<void> {
    log?.(`Waiting for ${what}, after ${requests()} requests`);
    for (let [heard, at] = [requests(), performance.now()]; !(await condition()); await setTimeout(20)) {
      if (requests() > heard) [heard, at] = [requests(), performance.now()];
      if (performance.now() - at > STUCK_MS)
        throw new Error(`Stuck, waiting for ${what}: ${JSON.stringify(await status({ cluster }))}`);
    }
  }
  const goesOn = (mark = requests() + step) => until("the crawl to go on", () => requests() >= mark || hasEnded());

  add("worker");
  add(...web.seeds, "-o", dir ?? join(home.path, "shared"), "-f", "0", "--render", render, "--per-host", `${PER_HOST}`);
  const faults: { inTransaction: boolean; secondsToReturn: number }[] = [];
  for (let round = 0; round < rounds && !hasEnded(); round++) {
    await goesOn();
    await postgres.stop();
    await postgres.start();
    await goesOn();
    for (const worker of alive) await until("a worker to join", async () => (await isAtWork(worker)) || hasEnded());
    if (hasEnded()) break;

    // In the first round, the one that is killed is the one that began the job.
    const [stopped, killed] = alive.splice(0, 2) as [(typeof alive)[number], (typeof alive)[number]];
    const inTransaction = await stopInTransaction(stopped.child, cluster);
    killed.child.kill("SIGKILL");
    const began = performance.now();
    add("worker");
    for (const worker of [stopped, killed])
      await until("a lease to lapse", async () => !(await isAtWork(worker)) || hasEnded());
    faults.push({ inTransaction, secondsToReturn: (performance.now() - began) / 1000 });
    stopped.child.kill("SIGCONT");
    alive.push(stopped);
  }
  await until("the end", () => alive.every(isOver));
  const ends = await Promise.all(
    alive.map(async ({ result }) => {
      const end = await result;
      if (end.code !== 0) throw new Error(`A worker ended with ${end.code}: ${end.stderr.slice(-2000)}`);
      return end;
    }),
  );

  const copies = join(home.path, "copies");
  await exportTo({ cluster, format: "files", out: copies });
  return {
    faults,
    ends,
    expected: await hashesIn(alone),
    saved: await hashesIn(copies),
    /** For a look at what differs. */
    files: await filesIn(copies),
    pictures: web.pictures,
    mostAtOnce: Math.max(...web.hosts.map(({ most }) => most)),
    verified: await verify({ cluster }),
    status: await status({ cluster }),
  };
}
