import { expect, test } from "vitest";
import { sha256 } from "../support/folder.ts";
import { images, page, scripted } from "../support/markup.ts";
import { dataUrl, paths, photo, photos } from "../support/photos.ts";
import { serve, typed, type Routes } from "../support/site.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";

const inline = photo("inline");
const IN_MARKUP = ["attribute", "hidden", "imported", "ld", "noscript", "og", "pseudo", "set", "state", "style"];

const MARKUP: Routes = {
  "/": page(
    `<img src="/stub.jpg" data-src="/attribute.jpg">
    <noscript><img src="/noscript.jpg"></noscript>
    <div style="height: 320px; background: url('/style.jpg')"></div>
    <div class="hero"></div><div class="set"></div><div class="imported"></div><div class="panel" hidden></div>
    <img src="${await dataUrl(inline)}">
    <script type="application/json">{"photos": [{"thumb": "\\/k9.jpg", "full": "\\/state.jpg"}]}</script>`,
    `<meta property="og:image" content="/og.jpg"><link rel="stylesheet" href="/css/site.css">
    <script type="application/ld+json">{"@type": "ImageObject", "contentUrl": "/ld.jpg"}</script>`,
  ),
  "/css/site.css": `@import "more.css";
    div { height: 320px }
    .hero::before { content: ""; display: block; height: 320px; background: url(../pseudo.jpg) }
    .set { background-image: image-set("/k8.jpg" 1x, "/set.jpg" 2x) }
    .panel { background-image: url(/hidden.jpg) }`,
  "/css/more.css": ".imported { background: url(/imported.jpg) }",
  "/stub.jpg": photo("stub", 120),
  "/k8.jpg": photo("set", 240),
  "/k9.jpg": photo("state", 240),
  ...Object.fromEntries(IN_MARKUP.map((name) => [`/${name}.jpg`, photo(name)])),
};

test.for(["never", "always"] as const)(
  "render %s reads attributes, CSS, metadata and state",
  IN_BROWSER,
  async (render) => {
    await using run = await trial(MARKUP);
    await run.crawl({ render });
    expect(await run.saved()).toEqual([...IN_MARKUP.map((name) => `/${name}.jpg`), sha256(await inline)].sort());
  },
);

test.for(["never", "always"] as const)("render %s follows <base> and <area>", IN_BROWSER, async (render) => {
  await using run = await trial({
    "/": page(
      `<img src="1.jpg" usemap="#map"><map name="map"><area href="album" shape="rect" coords="0,0,99,99"></map>`,
      `<base href="/p/moor/">`,
    ),
    "/p/moor/album": page(images("2.jpg")),
    ...photos("moor", 2),
  });
  await run.crawl({ render });
  expect(await run.saved()).toEqual(paths("moor", 2));
});

test("shadow roots, frames and blobs are read", IN_BROWSER, async () => {
  await using other = await serve({ "/embed": scripted("away", "show(1)"), ...photos("away", 1) }, "localhost");
  const blob = await photo("blob");
  const script = `
    show(1, first.attachShadow({ mode: "open" }));
    show(2, second.attachShadow({ mode: "closed" }));
    fetch("/sealed").then((response) => response.bytes()).then((bytes) => {
      const image = main.appendChild(new Image());
      image.onload = () => URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([bytes.reverse()], { type: "image/jpeg" }));
    });`;
  const body = `<div id="first"></div><div id="second"></div>
    <iframe src="/frame"></iframe><iframe src="${other.url("/embed")}"></iframe>`;
  await using run = await trial(
    {
      "/": scripted("moor", script, body),
      "/frame": scripted("moor", "show(3)"),
      "/sealed": typed("application/octet-stream", Buffer.from(blob).reverse()),
      ...photos("moor", 3),
    },
    other,
  );
  await run.crawl({ render: "auto" });
  expect(await run.saved()).toEqual([...paths("away", 1), ...paths("moor", 3), sha256(blob)].sort());
});

test("a feed gives its enclosures, media and the pictures in its entries", async () => {
  await using run = await trial(photos("moor", 3));
  const [first, second, third] = paths("moor", 3).map((path) => run.site.url(path));
  run.site.routes["/feed.rss"] = `<?xml version="1.0"?>
    <rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/"><channel><title>Moor</title>
      <item><enclosure url="${first}" type="image/jpeg" length="1"/></item>
      <item><media:content url="${second}" medium="image"/></item>
      <item><description><![CDATA[<img src="${third}">]]></description></item>
    </channel></rss>`;
  await run.crawl({ seeds: [run.site.url("/feed.rss")] });
  expect(await run.saved()).toEqual(paths("moor", 3));
});

test.for([
  [false, []],
  [true, paths("moor", 2)],
] as const)("with sitemap %s, unlinked pages and pictures give %j", async ([sitemap, expected]) => {
  await using run = await trial({ "/": page(""), "/unlinked": page(images("/p/moor/1.jpg")), ...photos("moor", 2) });
  const { site } = run;
  const namespace = `xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`;
  Object.assign(site.routes, {
    "/robots.txt": `Sitemap: ${site.url("/maps.xml")}`,
    "/maps.xml": `<sitemapindex ${namespace}><sitemap><loc>${site.url("/pages.xml")}</loc></sitemap></sitemapindex>`,
    "/pages.xml": `<urlset ${namespace} xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"><url>
      <loc>${site.url("/unlinked")}</loc><image:image><image:loc>${site.url("/p/moor/2.jpg")}</image:loc></image:image>
    </url></urlset>`,
  });
  await run.crawl({ sitemap });
  expect(await run.saved()).toEqual(expected);
});
