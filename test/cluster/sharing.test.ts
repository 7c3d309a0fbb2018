import { expect, test as inTurn } from "vitest";
import { gallery, status, verify, worker } from "../../dist/index.js";
import { savedFrom, sha256 } from "../support/folder.ts";
import { images, links, page, scripted } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { redirect, serve, stall } from "../support/site.ts";
import { picturesOf, thumbnailPost } from "../walks/post.ts";
import { crew } from "./crew.ts";
import { serveWeb, slowHost } from "./web.ts";

// They mostly wait, for a host or for each other.
const test = inTurn.concurrent;

test("workers share each host's slots and each site's cookies, and keep one file for each picture", async () => {
  using web = await serveWeb({ sites: 6, albums: 2 });
  await using team = await crew();
  const { report, helped } = await team.run({ seeds: web.seeds, perHost: 2 });

  expect(report).toMatchObject({ ok: true, ended: "finished", pages: 6 * 5, saved: web.pictures, pending: 0 });
  expect(Math.min(...helped.map(({ pages }) => pages))).toBeGreaterThan(0);
  expect(Math.max(...web.hosts.map(({ most }) => most))).toBe(2);
  expect(await team.hashes()).toContain(sha256(await photo("common 1", 720)));
  expect(await verify({ cluster: team.cluster })).toMatchObject({ ok: true, checked: web.pictures, unknown: [] });
});

test("versions of one picture that reach four workers at the same moment leave only the best", async () => {
  const widths = [300, 450, 600, 600];
  const bodies = await Promise.all(widths.map((width) => Promise.all(range(6).map((n) => photo(`oak ${n}`, width)))));
  const all = Promise.withResolvers<void>();
  let waiting = 0;
  await using stack = new AsyncDisposableStack();
  const team = stack.use(await crew());
  const sites = await Promise.all(
    bodies.map(async (own) => {
      const names = range(6).map((n) => `/${"abcdef"[n - 1]}.jpg`);
      const together = (body: Buffer) => () => {
        if (++waiting === 24) all.resolve();
        return all.promise.then(() => body);
      };
      const routes = Object.fromEntries(names.map((name, index) => [name, together(own[index]!)]));
      return stack.use(await serve({ "/": page(images(...names)), ...routes }));
    }),
  );
  // One name for all, so that they contend for that too.
  await Promise.all(sites.map((site) => team.start({ seeds: [site.url()], name: "{name}.{ext}" })));

  expect(await team.hashes()).toEqual(bodies[2]!.map(sha256).sort());
  expect(await verify({ cluster: team.cluster })).toMatchObject({ ok: true, checked: 6, unknown: [] });
});

test.for([
  [{ maxVisits: 11 }, { pages: 11, limit: "--max-visits" }],
  [{ imageCount: 17 }, { saved: 17, limit: "--image-count" }],
  [
    { imagesPerSeed: 2, dedupe: "exact" },
    { saved: 8, limit: "--images-per-seed" },
  ],
] as const)("%j is exact over all workers", async ([options, expected]) => {
  using web = await serveWeb({ sites: 4, albums: 2 });
  await using team = await crew();
  const { report } = await team.run({ seeds: web.seeds, ...options });
  expect(report).toMatchObject({ ...expected, ended: "limit", ok: true });
  expect(await team.hashes()).toHaveLength(report.saved);
});

test("workers that all have much to ask of one slow host keep to --per-host together", async () => {
  await using team = await crew();
  using host = await slowHost(150, () => ({ body: page("") }));
  const seeds = (job: string) => range(6).map((n) => `${host.origin}/${job}${n}`);
  const reports = await Promise.all(["a", "b", "c"].map((job) => team.start({ seeds: seeds(job), perHost: 2 })));
  expect([reports.map(({ pages }) => pages), host.most]).toEqual([[6, 6, 6], 2]);
});

test("--limit-rate is for all workers together", async () => {
  using web = await serveWeb({ sites: 3, albums: 2 });
  await using team = await crew();
  const limitRate = 100_000;
  const { report, helped } = await team.run({ seeds: web.seeds, limitRate, dedupe: "none" });
  expect(helped.some(({ saved }) => saved > 0)).toBe(true);
  expect(report.bytes / report.seconds).toBeLessThan(limitRate * 1.1);
});

test("Crawl-delay spaces the pages of all workers together", async () => {
  await using team = await crew();
  await using site = await serve({ "/robots.txt": "User-agent: *\nCrawl-delay: 0.25", "*": page("") });
  const seeds = (job: string) => range(3).map((n) => site.url(`/${job}${n}`));
  const began = performance.now();
  await Promise.all(["a", "b", "c"].map((job) => team.start({ seeds: seeds(job) })));
  // However slow the machine, no page may come sooner than this.
  const pages = site.requests.filter(({ url }) => url !== "/robots.txt");
  expect(pages.map(({ at }, index) => at - began >= index * 250)).toEqual(range(9).map(() => true));
});

test("a Retry-After that one worker got holds back another", async () => {
  await using team = await crew();
  await using site = await serve({ "/first": { status: 429, headers: { "retry-after": "1" } }, "/second": page("") });
  await team.start({ seeds: [site.url("/first")], ignoreRobots: true });
  await team.start({ seeds: [site.url("/second")], ignoreRobots: true });
  const [first, second] = site.requests;
  expect(second).toMatchObject({ url: "/second", at: expect.toSatisfy((at: number) => at - first!.at >= 1000) });
});

test("a host that has asked for a long pause does not keep a run from ending at its limit", async () => {
  await using team = await crew();
  await using busy = await serve({ "*": { status: 429, headers: { "retry-after": "3000" } } });
  await using site = await serve({ "/": page(images("/oak.jpg")), "/oak.jpg": photo("oak") });
  await team.start({ seeds: [busy.url("/first")], ignoreRobots: true });
  const report = await team.start({ seeds: [busy.url(), site.url()], imageCount: 1 });
  expect([report.ended, report.saved, busy.requests.length]).toEqual(["limit", 1, 1]);
});

test("a worker goes on where the first left off, with the cookie that a script set and the seed's new scope", async () => {
  await using team = await crew();
  const stop = new AbortController();
  const guarded = (path: string) => (request: { headers: { cookie?: string } }) =>
    request.headers.cookie === "pass=1" ? photo(path) : { status: 403 };
  await using site = await serve({
    "/start": redirect("/moved/"),
    "/moved/": scripted("a", `document.cookie = "pass=1; path=/";`, links("/moved/two")),
    "/moved/two": () => (stop.abort(), stall()),
    "/moved/three": page(images("/elm.jpg")),
    "/elm.jpg": guarded("elm"),
  });
  const first = team.start({ seeds: [site.url("/start")], render: "auto", concurrency: 1, signal: stop.signal });
  expect(await first).toMatchObject({ ended: "interrupted", pending: 1 });
  expect(await status({ cluster: team.cluster })).toMatchObject({ running: false, workers: [] });

  site.routes["/moved/two"] = page(links("/moved/three"));
  expect(await worker({ cluster: team.cluster })).toMatchObject({ ended: "finished", pages: 2, saved: 1 });
  expect(site.hits("/robots.txt")).toBe(1);
});

test("a worker that stays takes one job after another, and status shows it at work", async () => {
  await using team = await crew();
  await using site = await serve({ "/a": stall, "/b": stall, ...photos("a", 2), ...photos("b", 2) });
  const leave = new AbortController();
  const staying = worker({ cluster: team.cluster, stay: true, signal: leave.signal });
  const events = staying[Symbol.asyncIterator]();
  const next = async (name: string) => {
    while ((await events.next()).value.event !== name);
  };
  for (const album of ["a", "b"]) {
    const stop = new AbortController();
    const begun = team.start({ seeds: [site.url(`/${album}`)], signal: stop.signal, timeout: 0.2, retries: 99 });
    await next("start");
    stop.abort();
    await begun;
    expect((await status({ cluster: team.cluster })).workers).toMatchObject([
      { name: expect.stringContaining(`${process.pid}`) },
    ]);
    site.routes[`/${album}`] = page(images(...paths(album, 2)));
    for (const _ of range(2)) await next("saved");
  }
  leave.abort();
  expect(await staying).toMatchObject({ ended: "interrupted", saved: 4 });
});

test("gallery runs on a cluster", async () => {
  await using team = await crew();
  await using world = await thumbnailPost();
  const options = { seeds: [world.post.url()], frequency: 0, render: "never", concurrency: 1 } as const;
  await Promise.all([gallery({ ...options, dir: team.dir, cluster: team.cluster }), worker({ cluster: team.cluster })]);
  expect(await savedFrom(team.dir, world.linked, world.paged, world.inline)).toEqual(
    picturesOf("inline", "linked", "paged"),
  );
});
