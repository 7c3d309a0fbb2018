import { expect, test } from "vitest";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { redirect, serve, type Routes, type Site } from "../support/site.ts";
import { trial, type Options } from "../support/trial.ts";

const TREE: Routes = {
  "/": page(links("/a", "/b")),
  "/a": page(links("/a/1", "/a/2", "/", "/b#top", "/about", "mailto:nobody@example.com")),
  "/b": page(links("/b/1")),
  "/about": page(""),
  "/a/1": page(links("/a/1/x")),
  "/a/2": page(""),
  "/b/1": page(""),
  "/a/1/x": page(""),
};

const opened = (site: Site) => site.requests.map(({ url }) => url).filter((url) => !/\.(?:txt|jpg)$/.test(url));

test("pages are read breadth first, once each", async () => {
  await using run = await trial(TREE);
  expect(await run.crawl({ concurrency: 1 })).toMatchObject({ pages: 8, ended: "finished", ok: true });
  expect(opened(run.site)).toEqual(["/", "/a", "/b", "/a/1", "/a/2", "/about", "/b/1", "/a/1/x"]);
});

test.for<[string, Options, string[], string]>([
  ["/a", {}, ["/a", "/a/1", "/a/1/x", "/a/2"], "out-of-scope"],

  ["/a", { scope: "host", depth: 1 }, ["/", "/a", "/a/1", "/a/2", "/about", "/b"], "too-deep"],
  ["/", { depth: 0 }, ["/"], "too-deep"],
  ["/", { include: ["/b"] }, ["/", "/b", "/b/1"], "not-included"],
  ["/", { exclude: ["/a/", "(?i)ABOUT"] }, ["/", "/a", "/b", "/b/1"], "excluded"],
])("from %s, %j reads %j", async ([seed, options, expected, reason]) => {
  await using run = await trial(TREE);
  const report = await run.crawl({ ...options, seeds: [run.site.url(seed)] });
  expect(opened(run.site).sort()).toEqual(expected);
  expect(Object.keys(report.leftOut)).toEqual([reason]);
});

test("filter chooses the links, and visit gets each page with its content", async () => {
  await using run = await trial(TREE);
  const visited: Record<string, string> = {};
  const report = await run.crawl({
    filter: (url) => !new URL(url).pathname.startsWith("/a"),
    visit: (url, content) => void (visited[new URL(url).pathname] = content),
  });
  expect(visited).toEqual({ "/": TREE["/"], "/b": TREE["/b"], "/b/1": TREE["/b/1"] });
  expect(report.leftOut).toEqual({ filtered: 1 });
});

test("an album's scope is its own pages, not its neighbours or the menu", async () => {
  const menu = links("?id=3&page=2", "?id=4", "/");
  await using run = await trial({
    "/album.php?id=3": page(menu + images("/p/moor/1.jpg")),
    "/album.php?id=3&page=2": page(menu + images("/p/moor/2.jpg")),
    "/album.php?id=4": page(images("/p/moor/3.jpg")),
    "/": page(images("/p/moor/4.jpg")),
    ...photos("moor", 4),
  });
  await run.crawl({ seeds: [run.site.url("/album.php?id=3")] });
  expect(opened(run.site)).toEqual(["/album.php?id=3", "/album.php?id=3&page=2"]);
  expect(await run.saved()).toEqual(paths("moor", 2));
});

test.for([
  ["auto", []],
  ["any", paths("away", 1)],
] as const)("under scope %s, a text link to another host gives %j", async ([scope, expected]) => {
  await using other = await serve({ "/": page(images(...paths("away", 1))), ...photos("away", 1) }, "localhost");
  await using run = await trial({ "/": page(links(other.url())) }, other);
  await run.crawl({ scope });
  expect(await run.saved()).toEqual(expected);
});

test("thumbnails that link to an image host give their pictures, and nothing else from there", async () => {
  await using host = await serve(
    { "/popular": page(images(...paths("other", 2))), ...photos("other", 2) },
    "localhost",
  );
  for (const n of range(3)) {
    host.routes[`/v/${n}`] = page(images(`/i/f${n}.jpg`) + thumbnail("/p/other/1.jpg", "/popular"));
    host.routes[`/i/f${n}.jpg`] = photo(`${n}`, 900);
    host.routes[`/k/${n}k.jpg`] = photo(`${n}`, 180);
  }
  const posts = range(3).map(
    (n) => `<a rel="nofollow ugc" href="${host.url(`/v/${n}`)}">${images(host.url(`/k/${n}k.jpg`))}</a>`,
  );
  await using run = await trial({ "/thread": page(posts.join("")) }, host);
  await run.crawl({ seeds: [run.site.url("/thread")] });
  expect(await run.saved()).toEqual(["/i/f1.jpg", "/i/f2.jpg", "/i/f3.jpg"]);
  expect(host.hits("/popular")).toBe(0);
});

test("an image may redirect to another host", async () => {
  await using store = await serve({ "/9f12.jpg": photo("oak") }, "localhost");
  await using run = await trial({ "/": page(images("/oak.jpg")), "/oak.jpg": redirect(store.url("/9f12.jpg")) }, store);
  await run.crawl();
  expect(await run.saved()).toEqual(["/9f12.jpg"]);
});

test("a dead link is a skip, a dead seed is a failure, and neither stops the rest", async () => {
  await using run = await trial({ "/": page(links("/gone") + images("/oak.jpg")), "/oak.jpg": photo("oak") });
  expect(await run.crawl()).toMatchObject({ ok: true, skipped: { "not-found": 1 } });

  await using second = await trial({}, run.site);
  const report = await second.crawl({ seeds: [second.site.url(), run.site.url()] });
  expect(report).toMatchObject({ ok: false, seeds: [{ problem: { reason: "not-found" } }, { saved: 1 }] });
});
