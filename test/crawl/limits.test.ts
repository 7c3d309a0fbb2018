import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { images, links, page } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { serve, stall, type Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

/** An index and eight pages of three pictures. */
function albums(name: string): Routes {
  const routes: Routes = { "/": page(links(...range(8).map((n) => `/album${n}`))) };
  for (const n of range(8)) {
    Object.assign(routes, photos(name + n, 3, 300), { [`/album${n}`]: page(images(...paths(name + n, 3))) });
  }
  return routes;
}

test("maxVisits is exact, and the pictures of the pages read are still saved", async () => {
  await using run = await trial(albums("moor"));
  expect(await run.crawl({ maxVisits: 4 })).toMatchObject({ pages: 4, saved: 9, ended: "limit", ok: true });
  expect(run.site.requests.filter(({ url }) => url.startsWith("/album"))).toHaveLength(3);
});

test("imageCount is exact, and counts per run", async () => {
  await using run = await trial(albums("moor"));
  for (const total of [5, 10]) {
    expect(await run.crawl({ imageCount: 5 })).toMatchObject({ saved: 5, ended: "limit", ok: true });
    expect(await run.paths()).toHaveLength(total);
  }
});

test.for([
  [{ visitsPerSeed: 3 }, { pages: 3, saved: 6 }],
  [{ imagesPerSeed: 4 }, { saved: 4 }],
] as const)("%j holds for each seed", async ([options, tally]) => {
  await using other = await serve(albums("coast"));
  await using run = await trial(albums("moor"));
  const report = await run.crawl({ ...options, seeds: [run.site.url(), other.url()] });
  expect(report.seeds).toMatchObject([tally, tally]);
  expect(await run.paths()).toHaveLength(tally.saved * 2);
});

test("timelimit ends a run that is stuck, and leaves its work pending", async () => {
  await using run = await trial({ "/": page(images("/oak.jpg")), "/oak.jpg": stall });
  const report = await run.crawl({ timelimit: 1 });
  expect(report).toMatchObject({ ended: "limit", pending: 1 });
});

test("maxErrors ends a run after failures in a row", async () => {
  await using run = await trial({
    "/": page(links(...range(9).map((n) => `/${n}`))),
    "/robots.txt": "",
    "*": { status: 500 },
  });
  const report = await run.crawl({ maxErrors: 3, concurrency: 1 });
  expect(report).toMatchObject({ ended: "max-errors", ok: false, failed: { "http-error": 3 } });
});

test("a host never has more than perHost requests at once", async () => {
  let open = 0;
  let most = 0;
  await using run = await trial({
    "/": page(images(...paths("moor", 8))),
    "/robots.txt": "",
    "*": async ({ url }) => {
      most = Math.max(most, ++open);
      const [bytes] = await Promise.all([photo(url), sleep(40)]);
      open--;
      return bytes;
    },
  });
  expect(await run.crawl({ perHost: 2 })).toMatchObject({ saved: 8 });
  expect(most).toBe(2);
});

test("a failure that may pass is tried again", async () => {
  let tries = 0;
  await using run = await trial({
    "/": page(images("/oak.jpg")),
    "/oak.jpg": () => (++tries === 1 ? { status: 503 } : photo("oak")),
  });
  expect(await run.crawl({ retries: 1 })).toMatchObject({ ok: true, saved: 1 });
  expect(tries).toBe(2);
});
