import { crawl, records, resume } from "../../dist/index.js";
import { newCluster } from "./back-end.ts";
import { filesIn, savedFrom, tempDir } from "./folder.ts";
import { serve, type Routes, type Site } from "./site.ts";

export type Options = Partial<Parameters<typeof crawl>[0]>;

/** For tests that start a browser. */
export const IN_BROWSER = { timeout: 90_000 };

const QUICK = { frequency: 0, render: "never", retries: 0 } as const;

/** A site and an empty folder. `crawl` starts at `/`, with no browser, pause or retry unless it is told otherwise. */
export async function trial(routes: Routes, ...otherSites: Site[]) {
  const site = await serve(routes);
  const folder = await tempDir();
  const dir = folder.path;
  const cluster = await newCluster();
  const flags = cluster ? ["--cluster", cluster] : [];
  const start = (options: Options = {}) => crawl({ ...QUICK, seeds: [site.url()], dir, cluster, ...options });
  return {
    site,
    dir,
    /** How the library's readers find the collection. */
    place: { dir, cluster },
    /** And the commands, from any folder. */
    where: cluster ? flags : [dir],
    /** What a job's command needs beside the folder. */
    flags,
    crawl: start,
    goOn: () => (cluster ? start() : resume({ dir })),
    /** The URLs whose bytes are in the folder, sorted. */
    saved: () => savedFrom(dir, site, ...otherSites),
    paths: async () => (await filesIn(dir)).map(({ path }) => path),
    records: () => Array.fromAsync(records({ dir, cluster })),
    record: async (path: string) =>
      (await Array.fromAsync(records({ dir, cluster }))).find(({ url }) => url === site.url(path)),
    async [Symbol.asyncDispose]() {
      await site[Symbol.asyncDispose]();
      await folder.remove();
    },
  };
}

export type Outcome = { saved: string[]; requests: Site["requests"] };

/**
 * Crawls many small sites in one run, so that they share the cost of starting a browser, and tells what each gave.
 * Each has a port of its own, so that what the crawler learns from one does not help it with the next.
 */
export async function crawlEach(cases: Record<string, { routes: Routes }>, options: Options) {
  await using stack = new AsyncDisposableStack();
  const { path: dir } = stack.use(await tempDir());
  const sites = new Map<string, Site>();
  for (const [name, { routes }] of Object.entries(cases)) sites.set(name, stack.use(await serve(routes)));

  await crawl({
    ...QUICK,
    seeds: [...sites.values()].map((site) => site.url()),
    dir,
    cluster: await newCluster(),
    ...options,
  });

  const files = await filesIn(dir);
  const outcomes: Record<string, Outcome> = {};
  for (const [name, { served, requests }] of sites) {
    outcomes[name] = { saved: files.flatMap((file) => served.get(file.sha256) ?? []).sort(), requests };
  }
  return outcomes;
}
