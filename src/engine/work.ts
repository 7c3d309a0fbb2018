import { setMaxListeners } from "node:events";
import { LRUCache } from "lru-cache";
import { Assets } from "../browser/assets.ts";
import { Renderer } from "../browser/renderer.ts";
import type { Services } from "../browser/types.ts";
import type { FileStore } from "../collection/file-store.ts";
import type { Holdings, Seed, Woken } from "../collection/types.ts";
import type { Access } from "../net/types.ts";
import { PageLoader } from "../pages/loader.ts";
import { STRATEGIES } from "../strategies/index.ts";
import { linkRules } from "../strategies/link-rules.ts";
import type { Strategy } from "../strategies/types.ts";
import type { JobContext } from "./context.ts";
import { pictureLine } from "./picture-line.ts";
import { type Order, Scheduler } from "./scheduler.ts";
import { Search } from "./search.ts";
import { SlideShow } from "./slide-show.ts";
import type { Stopper } from "./stopper.ts";
import { Visitor } from "./visitor.ts";

export type Assignment = Pick<JobContext, "job" | "inputs" | "hooks" | "tallies" | "emit">;

/** All that differs between one machine and a cluster. */
export type BackEnd = Pick<JobContext, "jobs" | "frontier" | "net" | "limits"> & {
  readonly seeds: ReadonlyMap<number, Seed>;
  readonly holdings: Holdings;
  readonly store: FileStore;
  /** Makes the queue ready, and says whose turn it is. */
  open(context: JobContext, strategy: Strategy, isOneByOne: boolean): Promise<Order>;
  /** Asked when all else is done, for pictures that wait in vain. */
  readonly release?: () => Promise<Woken | undefined>;
};

/** Wires up the parts and works through a job's queue, until it is empty or `stopper` says so. */
export async function work(assignment: Assignment, backEnd: BackEnd, stopper: Stopper): Promise<void> {
  const { job, inputs, hooks, tallies, emit } = assignment;
  const { seeds, jobs, frontier, holdings, store, net, limits } = backEnd;
  const { settings, command } = job;
  const { signIn } = inputs;
  for (const seed of seeds.values()) tallies.open(seed);
  const seed = (id: number): Seed => seeds.get(id)!;
  const { signal } = stopper.controller;
  setMaxListeners(0, signal, stopper.pageSignal);
  const scheduler = new Scheduler(backEnd.release);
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
    noteOutcome: stopper.stopOnErrors(limits),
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

  emit({
    event: "start",
    command,
    dir: settings.dir,
    seeds: [...seeds.values()].map((each) => ({ url: each.url, scope: strategy.describe(each) })),
  });
  try {
    const order = await backEnd.open(context, strategy, slides !== undefined);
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
        pausedUntil: (origin) =>
          origin.startsWith("http") && URL.canParse(origin) ? net.pausedUntil(new URL(origin)) : 0,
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
  }
}
