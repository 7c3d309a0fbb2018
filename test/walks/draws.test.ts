import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Database } from "../../dist/collection/database.js";
import { frontierOf } from "../../dist/collection/frontier.js";
import { jobsIn } from "../../dist/collection/jobs.js";
import { lotteryOf } from "../../dist/collection/lottery.js";
import { addPages } from "../../dist/collection/page-rows.js";
import { wander } from "../../dist/index.js";
import { balanceOf } from "../../dist/settings/balance.js";
import { resolveSettings } from "../../dist/settings/resolve.js";
import { oddsOf, randomFrom } from "../../dist/strategies/odds.js";
import { scratch } from "../cli/bowerbird.ts";
import { images, links, page } from "../support/markup.ts";
import { range } from "../support/photos.ts";
import type { Site } from "../support/site.ts";
import { world } from "./post.ts";

/** How many standard deviations `hits` lies from what draws with these chances should give. */
function deviations(hits: number, chances: readonly number[]): number {
  const sum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0);
  return Math.abs(hits - sum(chances)) / Math.sqrt(sum(chances.map((chance) => chance * (1 - chance))));
}

test("draws follow the weights, also of URLs that join late", async () => {
  using db = Database.forWriting(scratch());
  const job = await jobsIn(db).start("wander", [], resolveSettings("wander", {}));
  const [lottery, frontier, random] = [lotteryOf(db, job), frontierOf(db, job), randomFrom("1")];
  const weights = [0.5, 1, 2.5, 6];
  const hits = [0, 0, 0, 0];
  const add = (kind: number, n: number) =>
    db.perform(
      addPages(job, 1, undefined, [
        { url: `http://a.test/${n}/${kind}`, depth: kind, role: "step", rank: 1, weight: weights[kind] },
      ]),
    );
  for (const kind of weights.keys()) add(kind, 0);

  const draws = range(5000);
  for (const n of draws) {
    const ticket = (await lottery.next("pages", random, []))!;
    await lottery.take("pages", ticket);
    const { depth: kind } = (await frontier.claimPage(ticket, ticket.id))!;
    hits[kind]!++;
    add(kind, n);
  }

  for (const [kind, weight] of weights.entries())
    expect(
      deviations(
        hits[kind]!,
        draws.map(() => weight / 10),
      ),
    ).toBeLessThan(3);
});

test("a seed's weight is 10 unless its line gives another, and 0 leaves it out", async () => {
  await using w = await world({ "*": page("") });
  const [site] = w.sites;
  const seeds = `${scratch()}/seeds.txt`;
  const lines = range(400).flatMap((n) => [
    `${site.url(`/heavy/${n}`)} 40`,
    site.url(`/plain/${n}`),
    `${site.url(`/none/${n}`)} 0`,
  ]);
  writeFileSync(seeds, lines.join("\n"));
  await wander({
    inputFile: seeds,
    dir: w.dir,
    wait: 0,
    frequency: 0,
    render: "never",
    randomSeed: 1,
    maxVisits: 150,
    ignoreRobots: true,
  });

  const left: Record<string, number> = { heavy: 400, plain: 400 };
  const chances = site.requests.map(({ url }) => {
    const chance = (40 * left.heavy!) / (40 * left.heavy! + 10 * left.plain!);
    left[url.split("/")[1]!]!--;
    return chance;
  });
  expect([chances.length, Object.keys(left)]).toEqual([150, ["heavy", "plain"]]);
  expect(deviations(400 - left.heavy!, chances)).toBeLessThan(3);
});

test.for([
  ["log", (n: number) => (Math.log(n) - 4.61) / 4.6],
  ["linear,100,2100", (n: number) => (n - 100) / 2000],
  ["equal", () => 0.5],
] as const)("the share of images follows the curve %s", async ([balance, curve]) => {
  const count = 700;
  await using w = await world({
    "/": page(images(...range(count).map((n) => `/${n}.jpg`)) + links(...range(300).map((n) => `/page/${n}`))),
  });
  const [site] = w.sites;
  await wander({
    seeds: [site.url()],
    dir: w.dir,
    wait: 0,
    frequency: 0,
    render: "never",
    randomSeed: 1,
    balance,
    ignoreRobots: true,
    ...stopAfter(site, 301),
  });

  let waiting = count;
  const chances = site.requests.slice(1, 301).map(({ url }) => curve(url.endsWith(".jpg") ? waiting-- : waiting));
  expect(chances).toHaveLength(300);
  expect(deviations(count - waiting, chances)).toBeLessThan(3);
});

function stopAfter(site: Site, requests: number): { signal: AbortSignal } {
  const stop = new AbortController();
  site.routes["*"] = () => {
    if (site.requests.length >= requests) stop.abort();
    return { status: 404 };
  };
  return { signal: stop.signal };
}

test.for([
  ["log", [0, 0, 0.5, 0.95, 0.95]],
  ["linear", [0, 0, 0.09, 0.95, 0.95]],
  ["equal", [0.5, 0.5, 0.5, 0.5, 0.5]],
] as const)("%s stays within 0 and 0.95", ([name, expected]) => {
  const odds = oddsOf(balanceOf(name));
  const chances = [1, 100, 1000, 10_000, 1e6].map((n) => odds.ofPicture(Math.min(n, odds.enough)));
  expect(chances).toEqual(expected.map((chance) => expect.closeTo(chance, 2)));
});
