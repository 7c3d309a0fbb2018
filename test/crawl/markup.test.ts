import sharp from "sharp";
import { expect, test } from "vitest";
import { page } from "../support/markup.ts";
import { artwork, photo, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

/** A different photograph at each path. */
const distinct = (paths: readonly string[], width = 480): Routes =>
  Object.fromEntries(paths.map((path) => [path, () => photo(path, width)]));

async function savedFrom(body: string, routes: Routes): Promise<string[]> {
  await using run = await trial({ ...routes, "/": page(body) });
  await run.crawl();
  return await run.saved();
}

test.for<[string, string, string[]]>([
  [
    "the srcset of a hover image",
    `<img src="/front.jpg" srcset="/front.jpg 480w" data-hover-srcset="/rear.jpg 960w">`,
    ["/front.jpg", "/rear.jpg"],
  ],
  [
    "a second source with a name of its own",
    `<img src="/day.jpg" data-night-src="/night.jpg">`,
    ["/day.jpg", "/night.jpg"],
  ],
  [
    "a fallback that several images share",
    `<img src="/fox.jpg" data-original="/none"><img src="/owl.jpg" data-original="/none"><img src="/elk.jpg" data-original="/none">`,
    ["/elk.jpg", "/fox.jpg", "/owl.jpg"],
  ],
  [
    "a first slide that stands in for the rest",
    `<img src="/fox.jpg"><img src="/fox.jpg" data-src="/owl.jpg"><img src="/fox.jpg" data-src="/elk.jpg">`,
    ["/elk.jpg", "/fox.jpg", "/owl.jpg"],
  ],
  [
    "a list of srcsets in JSON",
    `<script type="application/json">["/x.jpg 240w, /fox.jpg 480w", "/y.jpg 240w, /owl.jpg 480w"]</script>`,
    ["/fox.jpg", "/owl.jpg"],
  ],
  [
    "a list of files, each labelled with its size",
    `<img src="/elk.jpg"><p>Fox <a href="/fox.jpg">1920x1080</a><p>Owl <a href="/owl.jpg">1280x720</a>`,
    ["/elk.jpg", "/fox.jpg", "/owl.jpg"],
  ],
  [
    "an apostrophe or a star in a URL",
    `<img data-src="/o'hare.jpg"><img data-src="/1*Xy.jpg">`,
    ["/1*Xy.jpg", "/o'hare.jpg"],
  ],
  ["a hashed folder called ad", `<img src="/images/a/ad/Fox.jpg">`, ["/images/a/ad/Fox.jpg"]],
  [
    "a generated class that spells ad",
    `<div class="element-3ad9012"><img src="/fox.jpg"></div><div id="block-ad90123"><img src="/owl.jpg"></div>`,
    ["/fox.jpg", "/owl.jpg"],
  ],
  [
    "classes for a post's tags and state",
    `<article class="post tag-logo"><img src="/fox.jpg"></article><div class="no-ads has-avatar"><img src="/owl.jpg"></div>`,
    ["/fox.jpg", "/owl.jpg"],
  ],
  [
    "a description that mentions a logo or advertising",
    `<img src="/fox.jpg" alt="A man paints the logo on a wall"><img src="/owl.jpg" alt="Advertising poster, Paris, 1925">`,
    ["/fox.jpg", "/owl.jpg"],
  ],
  ["a file named for its subject", `<img src="/austin-healey-sprite.jpg">`, ["/austin-healey-sprite.jpg"]],
  ["the site's logo as a lazy image's stub", `<img data-src="/fox.jpg" src="/logo.png">`, ["/fox.jpg"]],
])("no picture is lost to %s", async ([, body, paths]) => {
  expect(await savedFrom(body, distinct(paths))).toEqual(paths);
});

test("of a menu of sizes, only the largest is fetched", async () => {
  await using run = await trial({
    "/": page(`<img src="/preview.jpg"><a href="/fox-600x400.jpg">600×400</a> <a href="/fox-900x600.jpg">900×600</a>
      <a href="/fox.jpg">Original</a>`),
    "/preview.jpg": photo("fox", 300),
    "/fox.jpg": photo("fox", 1200),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/fox.jpg"]);
  expect(run.site.hits("/fox-600x400.jpg") + run.site.hits("/fox-900x600.jpg")).toBe(0);
});

test("a link labelled with its size ranks rightly among the widths of a srcset", async () => {
  const body = `<img srcset="/fox-800x533.jpg 800w, /fox.jpg 900w"><a href="/fox.jpg">900 × 600</a>`;
  expect(await savedFrom(body, { "/fox-800x533.jpg": photo("fox", 800), "/fox.jpg": photo("fox", 900) })).toEqual([
    "/fox.jpg",
  ]);
});

test("a thumbnail that its gallery calls an icon still leads beyond the scope", async () => {
  await using run = await trial({
    ...CUT,
    "/album": page(`<div class="gallery-icon"><a href="/post"><img src="/cut.jpg"></a></div>`),
  });
  await run.crawl({ seeds: [run.site.url("/album")] });
  expect(await run.saved()).toEqual(["/fox.jpg"]);
});

// Off centre and without a name in common, so that only the markup ties it to its picture.
const CUT = {
  "/cut.jpg": async () =>
    sharp(await photo("fox", 300))
      .extract({ left: 20, top: 10, width: 160, height: 160 })
      .toBuffer(),
  "/fox.jpg": photo("fox", 960),
  "/post": page(`<img src="/fox.jpg">`),
};

test.for([
  ["a link beside it", `<div><img src="/cut.jpg"><a href="/fox.jpg">Enlarge</a></div>`],
  ["a link over it", `<div><img src="/cut.jpg"><a class="stretched-link" href="/post"></a></div>`],
  ["its card's title", `<div class="card"><img src="/cut.jpg"><h2><a href="/post">The fox</a></h2></div>`],
  ["its entry in JSON", `<script>show([{ thumb: ["/cut.jpg", [160, 160]], img: ["/fox.jpg", [960, 640]] }])</script>`],
])("a thumbnail gives way to the picture of %s", async ([, body]) => {
  expect(await savedFrom(body!, CUT)).toEqual(["/fox.jpg"]);
});

test.for<[string, (n: number) => string, (url: string) => string, number, number]>([
  ["picture buttons", (n) => `/b${n}.png`, (url) => `<a rel="next" href="/on"><img src="${url}"></a>`, 120, 60],
  ["a wall of logos", (n) => `/c${n}.png`, (url) => `<ul class="clients"><li><img src="${url}"></ul>`, 300, 150],
  ["map tiles", (n) => `/tiles/12/2048/136${n}.png`, (url) => `<img src="${url}">`, 256, 256],
  [
    "round avatars",
    (n) => `/u${n}.png`,
    (url) => `<img class="rounded-full" width="64" height="64" src="${url}">`,
    200,
    200,
  ],
])("%s are left out as furniture", async ([, pathOf, markupOf, width, height]) => {
  const paths = range(2).map(pathOf);
  await using run = await trial({
    "/": page(`<img src="/fox.jpg">${paths.map(markupOf).join("")}`),
    "/fox.jpg": photo("fox"),
    ...Object.fromEntries(paths.map((path, n) => [path, artwork(n ? "teal" : "gold", width, height)])),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/fox.jpg"]);
  expect(await run.record(paths[0]!)).toMatchObject({ reason: "furniture" });
});

test("a picture has the caption, licence, credit and date that stand nearest to it", async () => {
  await using run = await trial({
    ...distinct(["/fox.jpg", "/owl.jpg", "/elk.jpg"]),
    "/": page(
      `<figure>
        <figure><img src="/fox.jpg"><figcaption>A fox</figcaption>
          <a rel="license" href="https://a.example/by"></a><time datetime="2020-02-03"></time></figure>
        <figure><figcaption>An owl</figcaption><img src="/owl.jpg"></figure>
        <figcaption>Animals</figcaption>
      </figure>
      <script type="application/ld+json">{"@type": "ImageObject", "contentUrl": "/elk.jpg", "creditText": "Bea"}</script>`,
      `<meta name="author" content="Ada"><meta property="article:published_time" content="2024-05-06">
      <link rel="license" href="https://a.example/zero">`,
    ),
  });
  await run.crawl();
  const ofPage = { licence: "https://a.example/zero", credit: "Ada", date: "2024-05-06" };
  expect(await run.record("/fox.jpg")).toMatchObject({
    ...ofPage,
    caption: "A fox",
    licence: "https://a.example/by",
    date: "2020-02-03",
  });
  expect(await run.record("/owl.jpg")).toMatchObject({ ...ofPage, caption: "An owl" });
  expect(await run.record("/elk.jpg")).toMatchObject({ ...ofPage, credit: "Bea" });
});
