import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "playwright/test";
import { exportTo, view } from "../../dist/index.js";
import { type Album, crawledAlbum, HOSTILE, SCRIPTED_SVG } from "../support/album.ts";
import { bowerbird, jsonLines } from "../support/cli.ts";
import { tempDir } from "../support/folder.ts";
import { images, page as markup } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import { typed } from "../support/site.ts";
import { trial } from "../support/trial.ts";

const test = base.extend<object, { album: Album & { viewer: string } }>({
  album: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      await using album = await crawledAlbum();
      await using viewer = await view({ dir: album.dir, port: 0 });
      await use({ ...album, viewer: viewer.url });
    },
    { scope: "worker" },
  ],
});

const tiles = (page: Page) => page.getByRole("group", { name: "Pictures" }).getByRole("button");

test("by keyboard alone: search, open, zoom, step, run the slide show and come back", async ({ page, album }) => {
  await page.clock.install();
  await page.goto(album.viewer);
  await expect(tiles(page)).toHaveCount(6);
  const press = (key: string) => page.keyboard.press(key);
  await press("/");
  await page.keyboard.type("heron");
  await press("Enter");
  await expect(tiles(page)).toHaveCount(1);
  await expect(page.getByRole("button", { name: "A heron" })).toBeFocused();

  await press("Enter");
  const lightbox = page.getByRole("dialog");
  await expect(lightbox).toContainText(/Heron at dawn.*1200 × 800 JPEG.*Versions that lost to it.*small\/heron.jpg/);
  await expect(lightbox.getByRole("link", { name: "Pictures" })).toHaveAttribute("href", album.site.url());
  await press("z");
  await expect.poll(() => lightbox.locator("img").boundingBox()).toMatchObject({ width: 1200, height: 800 });
  await press("Escape");
  await expect(tiles(page).first()).toBeFocused();

  await press("/");
  await press("Backspace");
  await expect(tiles(page)).toHaveCount(6);
  while ((await page.locator(".tile:focus").count()) === 0) await press("Tab");
  for (const [key, index] of [
    ["End", 5],
    ["Home", 0],
    ["ArrowRight", 1],
  ] as const) {
    await press(key);
    await expect(tiles(page).nth(index)).toBeFocused();
  }
  await press("Enter");
  await expect(lightbox).toContainText("2 of 6");
  await press("ArrowRight");
  await expect(lightbox).toContainText("3 of 6");
  await press("s");
  await page.clock.runFor(3200);
  await expect(lightbox).toContainText("4 of 6");
  await press("Escape");
  await expect(tiles(page).nth(3)).toBeFocused();
});

test("the filters give flags with which an export chooses the same pictures", async ({ page, album }) => {
  await page.goto(album.viewer);
  await page.getByLabel("At least").fill("300");
  await page.getByRole("button", { name: "Landscape" }).click();
  await expect(tiles(page)).toHaveCount(5);
  await page.getByLabel("Least width").fill("13");
  await page.getByRole("button", { name: /^JPEG/ }).click();
  await expect(page.getByText("Keeps 3 of 5")).toBeVisible();
  await expect(tiles(page)).toHaveCount(3);
  const flags = (await page.getByLabel("Matching flags").textContent())!.trim();
  expect(flags).toBe("--min-width 500 --aspect landscape --types jpeg");
  const exported = jsonLines((await bowerbird(album.dir, "export", ".", ...flags.split(" "))).stdout);
  expect(exported.filter(({ status }) => status === "saved")).toHaveLength(3);

  await page.getByRole("searchbox").fill("albatross");
  await page.getByRole("button", { name: "Show all pictures" }).click();
  await page.getByLabel("Grouping").selectOption("gallery");
  await expect(page.getByRole("heading", { level: 2 }).first()).toContainText("4 pictures");
});

test("activity lists what failed and what was skipped, by reason", async ({ page, album }) => {
  await page.goto(`${album.viewer}#activity`);
  await expect(page.getByRole("img", { name: /6 pictures saved between/ })).toBeVisible();
  await expect(page.getByRole("region", { name: "Failed" })).toContainText(
    "1 picture Answered with an error --retries",
  );
  await page.getByText("Smaller than the size filter").click();
  await expect(page.getByRole("region", { name: "Skipped" })).toContainText(/narrow.jpg.*the minimum width is 200/);
  await expect(page.getByLabel("Command")).toContainText("bowerbird resume");
});

test("hostile alt text stays text, and nothing loads from elsewhere", async ({ page, album }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(album.viewer);
  await page.getByRole("button", { name: /onerror/ }).click();
  await expect(page.getByRole("dialog").getByRole("heading")).toHaveText(HOSTILE);
  await expect(page.locator("[onerror]")).toHaveCount(0);
  expect([...origins]).toEqual([new URL(album.viewer).origin]);
});

test("a saved SVG is shown, and runs no script when opened by itself", async ({ page }) => {
  await using run = await trial({ "/": markup(images("/a.svg")), "/a.svg": typed("image/svg+xml", SCRIPTED_SVG) });
  await run.crawl({ types: "svg" });
  await using viewer = await view({ dir: run.dir, port: 0 });
  await page.goto(run.site.url("/a.svg"));
  await expect(page.locator("svg")).toHaveAttribute("data-ran");
  await page.goto(`${viewer.url}file/1`);
  await expect(page.locator("svg rect")).toBeVisible();
  await expect(page.locator("svg")).not.toHaveAttribute("data-ran");
});

test("the grid fills as a crawl runs, drops a replaced picture, and says when the viewer has gone", async ({
  page,
}) => {
  const [first, second] = [Promise.withResolvers<string>(), Promise.withResolvers<string>()];
  await using run = await trial({
    "/": () => first.promise,
    "/next": () => second.promise,
    "/small.jpg": () => photo("lake", 480),
    "/large.jpg": () => photo("lake", 960),
  });
  const crawling = run.crawl();
  await expect.poll(() => run.site.hits("/")).toBe(1);
  await using viewer = await view({ dir: run.dir, port: 0 });
  await page.goto(viewer.url);
  await expect(page.getByText("Waiting for the first picture")).toBeVisible();
  first.resolve(markup(`${images("/small.jpg")}<a href="/next">More</a>`));
  await expect(tiles(page)).toHaveText([/480 × 320/]);
  second.resolve(markup(images("/large.jpg")));
  await crawling;
  await expect(tiles(page)).toHaveText([/960 × 640/]);
  await expect(page.getByText("Running")).toBeHidden();
  await viewer.close();
  await expect(page.getByRole("alert")).toContainText("Start it again with bowerbird view");
});

test("a long collection is drawn only where it is in sight, and exported as several pages", async ({ page }) => {
  const picture = await photo("same", 96);
  const paths = range(501).map((number) => `/p/${number}.jpg`);
  await using run = await trial({ "/": markup(images(...paths)), "*": picture, "/robots.txt": "" });
  await run.crawl({ dedupe: "none" });
  await using viewer = await view({ dir: run.dir, port: 0 });
  await page.goto(viewer.url);
  await expect(page.getByText(/^501 pictures/)).toBeVisible();
  await tiles(page).first().press("End");
  await expect(tiles(page).last()).toBeInViewport();
  await expect(tiles(page).last()).toBeFocused();
  expect(await tiles(page).count()).toBeLessThan(60);

  const { out } = await exportTo({ dir: run.dir, format: "html", out: join(run.dir, "gallery") });
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(page.getByRole("img")).toHaveAttribute("alt", "501.jpg");
});

test("an exported gallery opens with no server, and keeps hostile text as text", async ({ page, album }) => {
  await using folder = await tempDir();
  await exportTo({ dir: album.dir, format: "html", out: folder.path });
  await page.goto(pathToFileURL(join(folder.path, "index.html")).href);
  await expect(page.getByRole("img")).toHaveCount(6);
  await page.getByRole("link", { name: /onerror/ }).click();
  await expect(page.getByRole("figure")).toContainText("<img src=x onerror=");
  await expect(page.locator("[onerror]")).toHaveCount(0);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByRole("figure").getByRole("img")).toHaveJSProperty("naturalWidth", 1200);
});
