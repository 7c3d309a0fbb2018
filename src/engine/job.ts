import type { Database } from "../collection/database.ts";
import { FolderStore } from "../collection/file-store.ts";
import { closeQueue, frontierOf, lanesWithWork, openQueue, remainderOf } from "../collection/frontier.ts";
import { holdingsOf } from "../collection/holdings.ts";
import { jobsIn } from "../collection/jobs.ts";
import { lotteryOf } from "../collection/lottery.ts";
import { seedPage } from "../strategies/seed-page.ts";
import { BarringNet } from "./barring-net.ts";
import type { Report } from "./events.ts";
import { Limits } from "./limits.ts";
import { announceWaits } from "./run.ts";
import { Stopper } from "./stopper.ts";
import { Turns } from "./turns.ts";
import { Walk } from "./walk.ts";
import { type Assignment, type BackEnd, work } from "./work.ts";

export type JobEnd = Pick<Report, "ended" | "limit" | "pending" | "leftOut">;

export type JobRun = Assignment & { readonly db: Database };

/** Runs a job on this machine alone. */
export async function runJob(run: JobRun): Promise<JobEnd> {
  const { db, job, inputs, hooks, tallies, emit } = run;
  const { settings } = job;
  const jobs = jobsIn(db);
  const seeds = await jobs.seedsOf(job);
  const frontier = frontierOf(db, job);
  const holdings = holdingsOf(db, job);
  const store = new FolderStore(settings.dir, holdings);
  await store.tidy();

  await using net = new BarringNet(settings, { onWait: announceWaits(emit) }, inputs.bars);
  net.cookies.add([...(await jobs.cookiesOf(job)), ...inputs.signIn.cookies]);
  using stopper = new Stopper(settings, hooks.signal);
  const limits = new Limits(settings, tallies);
  const backEnd: BackEnd = {
    seeds: new Map(seeds.map((seed) => [seed.id, seed])),
    jobs,
    frontier,
    holdings,
    store,
    net,
    limits,
    async open(context, strategy, isOneByOne) {
      await db.change(() => openQueue(job, seeds, (seed) => seedPage(seed, strategy.weightOf?.(seed))));
      context.wake(await db.look(() => lanesWithWork(job)));
      if (!strategy.walk) return new Turns(context, isOneByOne);
      const lottery = lotteryOf(db, job);
      return new Walk(context, lottery, strategy.walk, await lottery.progress());
    },
    release: async () => (limits.isFull ? undefined : await frontier.releaseWaiting()),
  };
  await work(run, backEnd, stopper).finally(() => store.tidy().catch(stopper.stopOrThrow));
  await db.change(() => closeQueue(job)).catch(stopper.stopOrThrow);
  const left = await db.look(() => remainderOf(job));
  return { ...left, ...stopper.ending(left.pending > 0 ? limits.reached : undefined) };
}
