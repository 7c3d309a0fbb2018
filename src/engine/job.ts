import { setMaxListeners } from "node:events";
import { LRUCache } from "lru-cache";
import { Assets } from "../browser/assets.ts";
import { Renderer } from "../browser/renderer.ts";
import type { Database } from "../collection/database.ts";
import { FileStore } from "../collection/file-store.ts";
import { frontierOf } from "../collection/frontier.ts";
import { holdingsOf } from "../collection/holdings.ts";
import { jobsIn } from "../collection/jobs.ts";
import type { Job, Seed } from "../collection/types.ts";
import { Net } from "../net/net.ts";
import type { Access } from "../net/types.ts";
import { PageLoader } from "../pages/loader.ts";
import { STRATEGIES } from "../strategies/index.ts";
import { linkRules } from "../strategies/link-rules.ts";
import { RANK } from "../strategies/types.ts";
import type { Hooks, JobContext } from "./context.ts";
import type { Report } from "./events.ts";
import { Limits } from "./limits.ts";
import { pictureLine } from "./picture-line.ts";
import type { Emit } from "./run.ts";
import { Scheduler } from "./scheduler.ts";
import type { SignIn } from "./sign-in.ts";
import { Stopper } from "./stopper.ts";
import type { Tallies } from "./tallies.ts";
import { isImageTarget, Visitor } from "./visitor.ts";

export type JobEnd = Pick<Report, "ended" | "limit" | "pending" | "leftOut">;

export type JobRun = { db: Database; job: Job; signIn: SignIn; hooks: Hooks; tallies: Tallies; emit: Emit };

/** Wires up the parts and works through one job's queue. */
export async function runJob({ db, job, signIn, hooks, tallies, emit }: JobRun): Promise<JobEnd> {
  const { settings, command } = job;
  const jobs = jobsIn(db);
  const seeds = new Map((await jobs.seedsOf(job)).map((seed) => [seed.id, seed]));
  for (const seed of seeds.values()) tallies.open(seed);
  const seed = (id: number): Seed => seeds.get(id)!;
  const frontier = frontierOf(db, job, [...seeds.values()], ({ url }) => ({
    url,
    depth: 0,
    role: "seed",
    rank: RANK.seed,
  }));
  const holdings = holdingsOf(db, job);
  const store = new FileStore(settings.dir, holdings);
  await store.tidy();

  await using net = new Net(settings, {
    onWait: (what, until) => emit({ event: "waiting", for: what, until: new Date(until).toISOString() }),
  });
  net.cookies.add([...(await jobs.cookiesOf(job)), ...signIn.cookies]);
  using stopper = new Stopper(settings, hooks.signal);
  const { signal } = stopper.controller;
  setMaxListeners(0, signal);
  const limits = new Limits(settings, tallies);
  const scheduler = new Scheduler(frontier, limits, settings);
  const admitted = new LRUCache<number, Promise<Access>>({
    max: 1000,
    memoMethod: (id) => net.admit(new URL(seed(id).target)),
  });
  const context: JobContext = {
    ...{ job, settings, hooks, jobs, frontier, net, tallies, limits, signal, emit, seed },
    accessOf: (id) => admitted.memo(id),
    wake: (woken) => scheduler.wake(woken),
    noteOutcome(state) {
      limits.noteOutcome(state);
      if (limits.hasTooManyErrors) stopper.stop("max-errors");
    },
  };

  const hasCredentials =
    settings.header.length > 0 ||
    signIn.profile !== undefined ||
    seeds.values().some(({ url, target }) => url !== target);
  const strategy = STRATEGIES[command]!({
    settings,
    rulesOut: linkRules(settings, hooks.filter, (url) => hasCredentials || net.cookies.has(url)),
  });
  const pictures = pictureLine(context, holdings, store);
  const services = { net, settings, assets: new Assets(net, settings.maxPageBytes), images: pictures.downloads };
  const renderer = new Renderer(services, signIn.profile);
  const loader = new PageLoader(services, renderer, async (origin, way, missed) => {
    emit({
      event: "note",
      level: "info",
      message: `A shortcut on ${origin} missed ${missed.slice(0, 200)}, so its pages are read in full.`,
    });
    scheduler.wake(await frontier.redoPages(origin, way));
  });
  const visitor = new Visitor(context, loader, strategy, pictures.guesses);

  emit({
    event: "start",
    command,
    dir: settings.dir,
    seeds: [...seeds.values()].map((each) => ({ url: each.url, scope: strategy.describe(each) })),
  });
  try {
    scheduler.wake(await frontier.open());
    await scheduler.run(
      {
        delayFor: async (page) =>
          isImageTarget(page)
            ? undefined
            : (await net.hostRules(new URL(page.url), await context.accessOf(page.seed), signal)).pageDelay,
        pausedUntil: (origin) => net.pausedUntil(new URL(origin)),
        visit: (page, hurried) => visitor.visit(page, hurried),
        collect: pictures.collect,
      },
      stopper.controller,
    );
  } catch (error) {
    stopper.stopOrThrow(error);
  } finally {
    await renderer.close();
    await store.tidy();
  }
  const left = await frontier.close();
  const limit =
    stopper.ended === "limit" ? "--timelimit" : left.pending > 0 && !stopper.ended ? limits.reached : undefined;
  return { ...left, ended: stopper.ended ?? (limit ? "limit" : "finished"), limit };
}
