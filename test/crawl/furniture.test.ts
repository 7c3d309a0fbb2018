import { expect, test } from "vitest";
import { images, links, page } from "../support/markup.ts";
import { artwork, paths, photo, photos, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

// All pass the default size filter, so only the evidence around them can leave them out.
const FURNITURE: Routes = {
  "/assets/logo.png": artwork("teal", 300, 90),
  "/assets/touch-icon.png": artwork("gold", 180, 180),
  "/assets/sprite.png": artwork("plum", 400, 100),
  "/avatars/ada.jpg": photo("ada", 96, { height: 96 }),
  "/ads/banner.png": artwork("tomato", 728, 90),
};

const post = (content: string) =>
  page(
    `<header><a href="/"><img class="logo" src="/assets/logo.png" alt="Moorland logo"></a>
      <i class="icon" style="display: block; width: 24px; height: 24px; background: url(/assets/sprite.png) -24px 0"></i>
    </header>
    <main><article>${content}</article></main>
    <aside class="advert"><img src="/ads/banner.png" width="728" height="90" alt="Advertisement"></aside>
    <footer><img class="avatar" src="/avatars/ada.jpg" width="48" height="48"></footer>`,
    `<link rel="apple-touch-icon" href="/assets/touch-icon.png">`,
  );

const BLOG: Routes = {
  ...FURNITURE,
  ...photos("moor", 3),
  ...Object.fromEntries(range(3).map((n) => [`/post${n}`, post(images(`/p/moor/${n}.jpg`))])),
  "/": post(links("/post1", "/post2", "/post3")),
};

test("logos, icons, sprites, avatars and adverts are left out, with the reason recorded", async () => {
  await using run = await trial(BLOG);
  await run.crawl();
  expect(await run.saved()).toEqual(paths("moor", 3));
  expect(await run.record("/assets/logo.png")).toMatchObject({ status: "skipped", reason: "furniture" });
});

test("keepFurniture keeps them", async () => {
  await using run = await trial(BLOG);
  await run.crawl({ keepFurniture: true });
  expect(await run.saved()).toEqual([...Object.keys(FURNITURE), ...paths("moor", 3)].sort());
});

test("a large photograph is kept whatever its name suggests", async () => {
  const urls = ["/avatar-premiere.jpg", "/logo-on-a-wall.jpg", "/russian-icon.jpg"];
  await using run = await trial({
    "/": page(`<article>${images(...urls)}</article>`),
    ...Object.fromEntries(urls.map((url) => [url, photo(url, 1200)])),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(urls);
});
