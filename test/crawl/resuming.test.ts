import { expect, test } from "vitest";
import { status } from "../../dist/index.js";
import { filesIn, sha256 } from "../support/folder.ts";
import { images, links, page } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import { stall } from "../support/site.ts";
import { trial } from "../support/trial.ts";

const URLS = paths("moor", 6);

test("an aborted run loses nothing, and resume repeats no finished work", async () => {
  await using run = await trial({ "/": page(images(...URLS)), ...photos("moor", 3), "/robots.txt": "", "*": stall });
  const controller = new AbortController();
  const first = run.crawl({ signal: controller.signal });
  let saved = 0;
  for await (const { event } of first) {
    if (event !== "saved" || ++saved < 3) continue;
    expect(await status(run.place)).toMatchObject({ running: true });
    controller.abort();
  }
  expect(await first).toMatchObject({ ended: "interrupted", saved: 3, pending: 3 });
  expect(await run.saved()).toEqual(URLS.slice(0, 3));
  expect(await status(run.place)).toMatchObject({
    files: 3,
    running: false,
    jobs: [{ command: "crawl", finished: false, pages: { done: 1 }, pictures: { done: 3, pending: 3 } }],
  });

  Object.assign(run.site.routes, photos("moor", 6));
  run.site.requests.length = 0;
  expect(await run.goOn()).toMatchObject({ ended: "finished", saved: 3, pending: 0 });
  expect(await run.saved()).toEqual(URLS);
  expect(["/", ...URLS].map((url) => run.site.hits(url))).toEqual([0, 0, 0, 0, 1, 1, 1]);
  expect(await status(run.place)).toMatchObject({ files: 6, jobs: [{ finished: true }] });
});

test("running a finished job reads its pages again and fetches only what is new", async () => {
  await using run = await trial({
    "/": page(links("/album")),
    "/album": page(images(...URLS.slice(0, 5))),
    ...photos("moor", 6),
  });
  await run.crawl();
  const before = await filesIn(run.dir);

  run.site.routes["/album"] = page(images(...URLS));
  expect(await run.crawl()).toMatchObject({ pages: 2, saved: 1, duplicates: 5 });
  expect(URLS.map((url) => run.site.hits(url))).toEqual([1, 1, 1, 1, 1, 1]);
  expect((await filesIn(run.dir)).slice(0, 5)).toEqual(before);
});

test("events, the report and the records tell one story", async () => {
  const bytes = await photo("oak");
  await using run = await trial({ "/": page(`<img src="/oak.jpg" alt="An oak" title="In May">`), "/oak.jpg": bytes });
  const running = run.crawl({ name: "{name}.{ext}" });
  const events = (await Array.fromAsync(running)).filter(({ event }) => event !== "note");

  const where = { url: run.site.url("/oak.jpg"), page: run.site.url(), seed: run.site.url(), path: "oak.jpg" };
  const file = { ...where, type: "jpeg", width: 480, height: 320, bytes: bytes.length };
  expect(events).toMatchObject([
    { event: "start", command: "crawl", seeds: [{ url: run.site.url() }] },
    { event: "page", depth: 0, rendered: false, pictures: 1 },
    { event: "saved", ...file },
    { event: "done", report: await running },
  ]);
  expect(await running).toMatchObject({ pages: 1, saved: 1, bytes: bytes.length, ok: true, ended: "finished" });
  expect(await run.records()).toEqual([
    {
      ...file,
      status: "saved",
      reason: null,
      sha256: sha256(bytes),
      verified: "decoded",
      alt: "An oak",
      caption: null,
      credit: null,
      date: null,
      licence: null,
      title: "In May",
      position: 1,
    },
  ]);
});
