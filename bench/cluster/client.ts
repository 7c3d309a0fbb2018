// A worker with no network, decoding or storage: all that is left is its traffic with the database.
import { randomBytes, randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Depot } from "../../dist/cluster/files/depot.js";
import { sharedHoldings } from "../../dist/cluster/files/holdings.js";
import { SharedStore } from "../../dist/cluster/files/store.js";
import { CookieExchange } from "../../dist/cluster/work/cookies.js";
import { sharedFrontier } from "../../dist/cluster/work/frontier.js";
import { SharedLimits } from "../../dist/cluster/work/limits.js";
import { runOf } from "../../dist/cluster/work/runs.js";
import { openSession } from "../../dist/cluster/work/session.js";
import { Shift } from "../../dist/cluster/work/shift.js";
import { jobsIn } from "../../dist/collection/jobs.js";
import type { Lane, Pool } from "../../dist/collection/types.js";
import { emptyTally } from "../../dist/engine/tallies.js";
import { CookieStore } from "../../dist/net/cookies.js";
import type { Workshop } from "../../dist/pictures/attempt.js";
import { Collector } from "../../dist/pictures/collector.js";
import { Guesses } from "../../dist/pictures/guesses.js";
import { Keeper } from "../../dist/pictures/keeper.js";
import { Notices } from "../../dist/pictures/notices.js";
import { Trust } from "../../dist/pictures/trust.js";
import type { Settings } from "../../dist/settings/types.js";
import { range } from "../../test/support/photos.ts";
import { HOSTS, originOf, printOf, PRINTS } from "./fill.ts";

const [url, pool, dedupe, seconds] = process.argv.slice(2) as [string, Pool, Settings["dedupe"], string];
const LANES_AT_ONCE = 8;
const [KNOWN_LINKS, NEW_LINKS, PICTURES] = [30, 5, 10];

await using session = await openSession(url, console.error);
const stored = (await session.postgres.catalog().look(() => runOf()))!;
const run = { ...stored, job: { ...stored.job, settings: { ...stored.job.settings, dedupe } } };
const shift = (await Shift.begin(session, run))!;
const { catalog, unentered, requireLease } = shift;
const { settings } = run.job;
const done = new AbortController();
const keepingUp = shift.keepUp(emptyTally(), console.error, done.signal);

const nothing = () => Promise.resolve(undefined);
const limits = new SharedLimits(run.job);
const holdings = sharedHoldings(shift, limits);
const depot = { dir: "", prepare: (path: string) => path, hashAt: nothing, put: nothing } as Partial<Depot> as Depot;
const store = new SharedStore({ catalog, holdings, depot, scratch: "", unentered, requireLease });
const seeds = new Map((await jobsIn(catalog).seedsOf(run.job)).map((seed) => [seed.id, seed]));
const cookies = new CookieExchange(catalog, run.job.id, new CookieStore());
const frontier = sharedFrontier({ shift, limits, cookies, seeds, removeRetired: nothing });
const downloads = {
  hold: () => Promise.resolve(new DisposableStack()),
  get: (request: { url: string }) => {
    const proof = {
      type: "jpeg",
      width: 1500,
      height: 1000,
      verified: "decoded",
      fingerprint: printOf(randomInt(PRINTS) + 1),
    };
    return Promise.resolve({
      ...proof,
      url: request.url,
      sha256: randomBytes(32).toString("hex"),
      bytes: 300_000,
      source: "",
    });
  },
} as unknown as Workshop["downloads"];
const keeper = new Keeper(
  { settings, holdings, store },
  { hasRoom: () => true, onSaved: () => undefined, onReplaced: () => undefined },
);
const parts = { guesses: new Guesses([]), trust: new Trust(), notices: new Notices(holdings, keeper, nothing) };
const workshop = { ...parts, settings, holdings, store, downloads, isExcluded: () => false, rulesOut: nothing };
const collector = new Collector(workshop, keeper, frontier, (link, depth) => ({
  url: link,
  depth,
  role: "offer",
  rank: 0,
}));

async function readPage(lane: Lane): Promise<number> {
  await frontier.hasBacklog(lane.seed);
  const page = (await frontier.claimPage(lane))!;
  const paths = [
    ...range(KNOWN_LINKS).map((n) => `menu/${n}`),
    ...range(NEW_LINKS).map(() => `albums/${randomUUID()}`),
  ];
  const links = paths.map((path) => ({ url: `${lane.origin}/${path}`, depth: 3, role: "page", rank: 6 }));
  const pictures = range(PICTURES).map(() => ({
    sets: [[{ url: `${lane.origin}/media/${randomUUID()}.jpg`, spare: false, shown: true }]],
    alt: "The estuary at low tide",
  }));
  const read = { url: page.url, way: "lean", encoding: "utf-8", title: "An album", hasFallbacks: false } as const;
  await frontier.completePage(page, { state: "done", links, pictures, read });
  return 1;
}

async function savePictures(lane: Lane): Promise<number> {
  const access = { target: lane.origin, loopback: false, privateHosts: [] };
  const pictures = await frontier.claimPictures(lane, 8);
  const ends = await Promise.all(pictures.map((picture) => collector.collect(picture, access, done.signal)));
  return ends.filter(({ result, duplicateOf }) => result?.state === "done" && !duplicateOf).length;
}

process.send!("ready");
await once(process, "message");
const endsAt = performance.now() + Number(seconds) * 1000;
let count = 0;
await Promise.all(
  range(LANES_AT_ONCE).map(async () => {
    while (performance.now() < endsAt) {
      const seed = randomInt(HOSTS) + 1;
      const made = await (pool === "pages" ? readPage : savePictures)({ seed, origin: originOf(seed) });
      count += made;
    }
  }),
);
process.send!(count);
done.abort();
await keepingUp;
await shift.leave(session, console.error);
process.disconnect?.();
