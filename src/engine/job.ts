import { setMaxListeners } from "node:events";
import { LRUCache } from "lru-cache";
import { Assets } from "../browser/assets.ts";
import { Renderer } from "../browser/renderer.ts";
import type { Services } from "../browser/types.ts";
import type { Database } from "../collection/database.ts";
import { FileStore } from "../collection/file-store.ts";
import { frontierOf } from "../collection/frontier.ts";
import { holdingsOf } from "../collection/holdings.ts";
import { jobsIn } from "../collection/jobs.ts";
import { lotteryOf } from "../collection/lottery.ts";
import type { Job, Seed } from "../collection/types.ts";
import type { Access } from "../net/types.ts";
import { PageLoader } from "../pages/loader.ts";
import { STRATEGIES } from "../strategies/index.ts";
import { linkRules } from "../strategies/link-rules.ts";
import { RANK, type Strategy } from "../strategies/types.ts";
import { BarringNet } from "./barring-net.ts";
import type { Hooks, JobContext } from "./context.ts";
import type { Report } from "./events.ts";
import type { Inputs } from "./inputs.ts";
import { Limits } from "./limits.ts";
import { pictureLine } from "./picture-line.ts";
import { announceWaits, type Emit } from "./run.ts";
import { Scheduler } from "./scheduler.ts";
import { Search } from "./search.ts";
import { SlideShow } from "./slide-show.ts";
import { Stopper } from "./stopper.ts";
import type { Tallies } from "./tallies.ts";
import { Turns } from "./turns.ts";
import { Visitor } from "./visitor.ts";
import { Walk } from "./walk.ts";

export type JobEnd = Pick<Report, "ended" | "limit" | "pending" | "leftOut">;

export type JobRun = { db: Database; job: Job; inputs: Inputs; hooks: Hooks; tallies: Tallies; emit: Emit };

/** Wires up the parts and works through one job's queue. */
export async function runJob({ db, job, inputs, hooks, tallies, emit }: JobRun): Promise<JobEnd> {
  const { settings, command } = job;
  const { signIn } = inputs;
  const jobs = jobsIn(db);
  const seeds = new Map((await jobs.seedsOf(job)).map((seed) => [seed.id, seed]));
  for (const seed of seeds.values()) tallies.open(seed);
  const seed = (id: number): Seed => seeds.get(id)!;
  const frontier = frontierOf(db, job, [...seeds.values()], (each) => {
    const weight = strategy.weightOf?.(each) ?? 1;
    return {
      url: each.url,
      depth: 0,
      role: "seed",
      rank: RANK.seed,
      weight,
      ...(weight === 0 && { leftOut: "zero-weight" }),
    };
  });
  const holdings = holdingsOf(db, job);
  const store = new FileStore(settings.dir, holdings);
  await store.tidy();

  await using net = new BarringNet(settings, { onWait: announceWaits(emit) }, inputs.bars);
  net.cookies.add([...(await jobs.cookiesOf(job)), ...signIn.cookies]);
  using stopper = new Stopper(settings, hooks.signal);
  const { signal } = stopper.controller;
  setMaxListeners(0, signal, stopper.pageSignal);
  const limits = new Limits(settings, tallies);
  const scheduler = new Scheduler(async () => (limits.isFull ? undefined : await frontier.releaseWaiting()));
  const admitted = new LRUCache<number, Promise<Access>>({
    max: 1000,
    memoMethod: (id) => net.admit(new URL(seed(id).target)),
  });
  const context: JobContext = {
    job,
    settings,
    hooks,
    jobs,
    frontier,
    net,
    inputs,
    tallies,
    limits,
    signal,
    emit,
    seed,
    pageSignal: stopper.pageSignal,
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
  const pictures = pictureLine(context, holdings, store);
  const strategy: Strategy = STRATEGIES[command]!({
    settings,
    rulesOut: linkRules(settings, hooks.filter, (url) => hasCredentials || net.cookies.has(url), inputs.bars),
    seeds: [...seeds.values()],
    isAllowedHost: inputs.isAllowedHost,
    choose: hooks.choose,
    rolesOf: frontier.rolesOf,
    measure: pictures.measure,
  });
  const services: Services = {
    net,
    settings,
    assets: new Assets(net, settings.maxPageBytes),
    images: pictures.downloads,
    isBarred: (url) => inputs.bars(url) !== undefined,
  };
  const renderer = new Renderer(services, signIn.profile);
  const loader = new PageLoader(services, renderer, async (origin, way, missed) => {
    emit({
      event: "note",
      level: "info",
      message: `A shortcut on ${origin} missed ${missed.slice(0, 200)}, so its pages are read in full.`,
    });
    scheduler.wake(await frontier.redoPages(origin, way));
  });
  const slideSeconds = strategy.search?.slideSeconds;
  await using slides = slideSeconds === undefined ? undefined : await SlideShow.open(services, slideSeconds);
  const search = strategy.search && new Search(emit);
  const visitor = new Visitor(context, { services, loader, strategy, guesses: pictures.guesses, search, slides });
  const lottery = lotteryOf(db, job);
  const order = strategy.walk
    ? new Walk(context, lottery, strategy.walk, await lottery.progress())
    : new Turns(context, slides !== undefined);

  emit({
    event: "start",
    command,
    dir: settings.dir,
    seeds: [...seeds.values()].map((each) => ({ url: each.url, scope: strategy.describe(each) })),
  });
  try {
    scheduler.wake(await frontier.open());
    search?.open(await frontier.countPages());
    stopper.stopSearchOn(search && hooks.stopSearching, () => {
      limits.stopSearching();
      search?.stop();
      scheduler.wake();
    });
    await scheduler.run(
      order,
      {
        delayFor: (page) => visitor.delayFor(page),
        pausedUntil: (origin) => (origin.startsWith("http") ? net.pausedUntil(new URL(origin)) : 0),
        visit: (page, hurried) => visitor.visit(page, hurried),
        collect: pictures.collect,
        rest: () => renderer.close(),
      },
      stopper.controller,
    );
  } catch (error) {
    stopper.stopOrThrow(error);
  } finally {
    await renderer.close();
    await store.tidy().catch(stopper.stopOrThrow);
  }
  await frontier.close().catch(stopper.stopOrThrow);
  const left = await frontier.remainder();
  return { ...left, ...stopper.ending(left.pending > 0 ? limits.reached : undefined) };
}
