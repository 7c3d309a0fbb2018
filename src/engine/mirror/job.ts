import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { checksumsIn } from "../../collection/checksum-rows.ts";
import { Entries } from "../../collection/entries.ts";
import { jobsIn } from "../../collection/jobs.ts";
import { DATA_FOLDER, MirrorPaths } from "../../collection/mirror-paths.ts";
import { parseMirror } from "../../net/files/mirrors.ts";
import { Routes } from "../../net/files/routes.ts";
import type { Access } from "../../net/types.ts";
import { resolveSettings } from "../../settings/resolve.ts";
import type { MirrorSettings } from "../../settings/types.ts";
import { mirrorStrategy, namesDirectory } from "../../strategies/mirror.ts";
import { readSession } from "../../targets/session.ts";
import { BarringNet } from "../barring-net.ts";
import type { JobEnd, JobRun } from "../job.ts";
import { Limits } from "../limits.ts";
import { announceWaits } from "../run.ts";
import { Scheduler } from "../scheduler.ts";
import { Stopper } from "../stopper.ts";
import { ListingTraps } from "../traps/listing-traps.ts";
import type { MirrorContext } from "./context.ts";
import { Downloader } from "./downloader.ts";
import { dateDirectories } from "./folders.ts";
import { Indexer } from "./indexer.ts";
import { Markers } from "./markers.ts";
import { MirrorOrder } from "./order.ts";
import { Outcomes } from "./outcomes.ts";
import { Transfers } from "./transfers.ts";

/** Wires up the parts and works through a mirror's queue. */
export async function runJob({ db, job, inputs, hooks, tallies, emit }: JobRun): Promise<JobEnd> {
  const own = job.settings as MirrorSettings;
  const session = await readSession(own, []);
  // The network and the browser read settings that mirror has no flags for.
  const unused = resolveSettings("crawl", { frequency: 0, perHost: own.tasksCount, maxPixels: 0 });
  const settings: MirrorSettings = { ...unused, ...own, proxy: session.proxies };
  const note = (level: "warn" | "debug", message: string): void => emit({ event: "note", level, message });
  const strategy = mirrorStrategy(settings, inputs.bars, hooks.filter);
  const paths = new MirrorPaths(join(settings.dir, DATA_FOLDER));
  const markers = new Markers(paths);
  const entries = new Entries(db, job);
  const opened = await entries.open(session.targets, ({ url }) => strategy.start(url));
  const seeds = new Map(opened.map((seed) => [seed.id, seed]));
  for (const seed of opened) tallies.open(seed);

  await using net = new BarringNet(
    settings,
    {
      verifyCertificates: settings.sslVerify,
      onWait: announceWaits(emit),
      onAnswer: settings.traceRequests
        ? (method, url, status) => note("debug", `${method} ${url.href}: ${status}`)
        : undefined,
    },
    inputs.bars,
  );
  const jobs = jobsIn(db);
  net.cookies.add([...(await jobs.cookiesOf(job)), ...inputs.signIn.cookies]);
  using stopper = new Stopper(settings, hooks.signal);
  const { signal } = stopper.controller;
  setMaxListeners(0, signal);
  const limits = new Limits(settings, tallies);
  const pauseMs = (): number => settings.wait * 1000 * (1 + 2 * Math.random());
  // By site, as a list may name a million files of one.
  const admitted = new LRUCache<string, Promise<Access>>({ max: 1000, memoMethod: (site) => net.admit(new URL(site)) });
  const context: MirrorContext = {
    settings,
    hooks,
    net,
    inputs,
    tallies,
    limits,
    signal,
    emit,
    strategy,
    entries,
    paths,
    markers,
    pauseMs,
    traps: new ListingTraps(),
    provedDirectories: new Set(),
    checksums: checksumsIn(db, entries.round),
    routes: await Routes.open(net, {
      mirrors: session.mirrors.map(parseMirror),
      pauseMs,
      onSetAside: (route, why) => note("warn", `${route} is set aside for now: ${why}`),
    }),
    seed: (id) => seeds.get(id)!,
    accessOf: (id) => admitted.memo(/^\w+:\/\/[^/]*/.exec(seeds.get(id)!.target)![0]),
    noteOutcome: stopper.stopOnErrors(limits),
  };

  const scopes = opened.map(({ url }) => ({
    url,
    scope: namesDirectory(url) ? "all that is listed below it" : "that file, or what it lists",
  }));
  emit({ event: "start", command: job.command, dir: settings.dir, seeds: scopes });
  await using indexer = new Indexer(context);
  using transfers = new Transfers(context);
  const downloader = new Downloader(context, transfers);
  const order = new MirrorOrder(context, new Outcomes(context));
  try {
    await entries.dropStale(({ url, kind }) => kind === "file" && markers.remove(url));
    await entries.reconsider((entry) => strategy.judge(entry) !== undefined);
    await order.open();
    await new Scheduler()
      .run(
        order,
        { directory: (entry) => indexer.read(entry), file: (entry) => downloader.download(entry) },
        stopper.controller,
      )
      .finally(() => order.close());
  } catch (error) {
    stopper.stopOrThrow(error);
  }
  await jobs.saveCookies(job, net.cookies.list()).catch(stopper.stopOrThrow);
  await entries.close().catch(stopper.stopOrThrow);
  const pending = await entries.pending();
  await downloader.sweep();
  if (pending === 0 && stopper.ended !== "disk-full") await dateDirectories(context);
  return { pending, leftOut: {}, ...stopper.ending(pending > 0 ? limits.reached : undefined) };
}
