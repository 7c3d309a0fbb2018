import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { mirror } from "../../dist/index.js";
import { tempDir } from "../support/folder.ts";
import { images, links, page } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { type Request, serve } from "../support/site.ts";
import { trial } from "../support/trial.ts";

/** Keeps a test from running on, should a trap not end. */
const AT_MOST = { maxVisits: 8000 };
const lastNumber = (url: string) => Number(/(\d+)\D*$/.exec(url)?.[1] ?? 0);
const month = (count: number) => `/whats-on/${Math.floor(count / 12)}/${(count % 12) + 1}`;
const FACETS = range(14).map((n) => `f${n}=on`);

const TRAPS: Record<string, [entrance: string, linksOf: (url: string) => string[]]> = {
  "a calendar": [
    month(24_300),
    (url) => [-1, 1].map((step) => month(Number(url.split("/")[2]) * 12 + lastNumber(url) - 1 + step)),
  ],
  "faceted filters": ["/shop?all=1", (url) => FACETS.filter((f) => !url.includes(f)).map((f) => `${url}&${f}`)],
  "session ids": ["/news", (url) => ["news", "faq", "team"].map((name) => `/${name}?visit=${hash("md5", url)}`)],
  "a repeating path": ["/docs/", () => ["help/", "about/"]],
};

test.each(Object.keys(TRAPS))("%s ends by itself, and is reported", async (name) => {
  const [entrance, linksOf] = TRAPS[name]!;
  await using run = await trial({
    "/": page(links(entrance, "/album")),
    "/album": page(images("/p/a/1.jpg")),
    "/robots.txt": "",
    ...photos("a", 2),
    "*": ({ url }) => page(images("/p/a/2.jpg") + links(...linksOf(url))),
  });

  const report = await run.crawl(AT_MOST);

  expect(report).toMatchObject({ ended: "finished", ok: true, pending: 0 });
  expect(report.pages).toBeLessThan(400);
  expect(report.leftOut.trap).toBeGreaterThan(0);
  expect(await run.saved()).toEqual(paths("a", 2));
});

test("an album of 5,000 pages is followed to its end, though the filter keeps only the last picture", async () => {
  const small = await photo("small", 30);
  await using run = await trial({
    "/": page(links("/day?n=1&view=large")),
    "/day": ({ url }) => {
      const n = lastNumber(url);
      return page(n < 5000 ? images(`/small.jpg?n=${n}`) + links(`/day?n=${n + 1}&view=large`) : images("/p/a/1.jpg"));
    },
    "/small.jpg": small,
    ...photos("a", 1),
  });

  expect(await run.crawl({ ...AT_MOST, exclude: "small" })).toMatchObject({ pages: 5001 });
  expect(await run.saved()).toEqual(paths("a", 1));
});

test("long stretches without a picture lose none", async () => {
  const word = (n: number) => String(n).replace(/\d/g, (digit) => "aeioubdgkm"[Number(digit)]!);
  const chain = (album: string, next: (n: number) => string) => (request: Request) =>
    page(lastNumber(request.url) < 450 ? next(lastNumber(request.url) + 1) : images(`/p/${album}/1.jpg`));
  await using run = await trial({
    "/": page(links("/archive?page=1", "/diary?day=1", "/contents")),
    "/archive": chain("numbered", (n) => links(`/archive?page=${n}`)),
    "/diary": chain("worded", (n) => `<a href="/diary?day=${n}">${word(n)}</a>`),
    "/contents": page(links(...range(450).map((n) => `/events?id=${n}`))),
    "/events": chain("listed", (n) => links(`/events?id=${n}`)),
    ...Object.assign({}, ...["numbered", "worded", "listed"].map((album) => photos(album, 1))),
  });

  expect((await run.crawl(AT_MOST)).leftOut).toEqual({});
  expect(await run.saved()).toEqual(["/p/listed/1.jpg", "/p/numbered/1.jpg", "/p/worded/1.jpg"]);
});

test("sitemap indexes are followed five deep", async () => {
  await using run = await trial({
    "/": page("Nothing here"),
    "/sitemap.xml": ({ url }) =>
      `<?xml version="1.0"?><sitemapindex><sitemap><loc>/sitemap.xml?level=${lastNumber(url) + 1}</loc></sitemap></sitemapindex>`,
  });

  expect(await run.crawl({ ...AT_MOST, sitemap: true })).toMatchObject({ pages: 6, leftOut: { "nested-too-deep": 1 } });
});

test("a mirror leaves an endless tree, and finds the files below a wide one", async () => {
  const folders = (...names: (string | number)[]) => page(links(...names.map((name) => `${name}/`)));
  await using out = await tempDir();
  await using endless = await serve({ "*": ({ url }) => folders(`d${lastNumber(url) + 1}`), "/robots.txt": "" });
  await using wide = await serve({
    "/": folders(...range(350)),
    "*": ({ url }) => (url.endsWith("/v/") ? page(links("f.txt")) : url.endsWith("/") ? folders("v") : "text"),
  });

  const report = await mirror({ dir: out.path, seeds: [endless.url(), wide.url()], ...AT_MOST });

  expect(report).toMatchObject({ ended: "finished", saved: 350, skipped: { trap: 1 } });
  expect(endless.requests.length).toBeLessThan(400);
});
