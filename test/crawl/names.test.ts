import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { filesIn, sha256 } from "../support/folder.ts";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

const showing = (...urls: string[]): Routes => ({
  "/": page(images(...urls)),
  ...Object.fromEntries(urls.map((url) => [url, photo(url, 300, { format: /png/i.test(url) ? "png" : "jpeg" })])),
});

test("long Japanese names fit, are cut between characters and stay apart", async () => {
  await using run = await trial(showing(...["一", "二"].map((last) => encodeURI(`/${"写".repeat(111)}${last}.jpg`))));
  await run.crawl();
  const names = (await run.paths()).map((path) => basename(path));
  expect(names).toHaveLength(2);
  for (const name of names) {
    expect(name).toMatch(/^写{20,}[\w-]*\.jpg$/);
    expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
  }
});

test("names that differ only in case or query are three files on any disk, and a second run adds none", async () => {
  await using run = await trial(showing("/a/1.png", "/a/1.PNG", "/a/1.png?v=2"));
  await run.crawl();
  const paths = await run.paths();
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(3);
  expect(await run.crawl()).toMatchObject({ saved: 0 });
  expect(await run.paths()).toEqual(paths);
});

test("trailing dots, device names, and a file and a folder of one name all become portable", async () => {
  await using run = await trial(showing("/etc.../oak.jpg", "/CON.jpg", "/elm.jpg", "/elm.jpg/leaf.jpg"));
  await run.crawl({ name: "{path}/{name}.{ext}" });
  expect(await run.paths()).toEqual(["CON_.jpg", "elm.jpg", "elm_jpg/leaf.jpg", "etc/oak.jpg"]);
});

test("{index} gives page order, zero-padded, whatever order downloads finish in", async () => {
  const urls = range(12).map((n) => `/${sha256(Buffer.of(n)).slice(0, 20)}.jpg`);
  const slowestFirst = urls.map((url, index) => [url, () => sleep((12 - index) * 20).then(() => photo(url))] as const);
  await using run = await trial({ "/": page(images(...urls)), ...Object.fromEntries(slowestFirst) });
  await run.crawl({ name: "{index}-{name}.{ext}", perHost: 12 });
  const files = await filesIn(run.dir);
  expect(files.map((file) => run.site.served.get(file.sha256))).toEqual(urls);
  expect(files[0]?.path).toMatch(/^0+1-/);
});

test("an album is one folder, with its later pages and the pictures behind its thumbnails", async () => {
  await using run = await trial({
    "/moor": page(thumbnail("/k1.jpg", "/view/1") + links("/moor?page=2")),
    "/moor?page=2": page(images("/elm.jpg")),
    "/view/1": page(images("/oak.jpg")),
    "/k1.jpg": photo("oak", 180),
    "/oak.jpg": photo("oak", 900),
    "/elm.jpg": photo("elm", 900),
  });
  await run.crawl({ seeds: [run.site.url("/moor")] });
  const site = new URL(run.site.url()).host.replace(":", "_");
  expect(await run.paths()).toEqual([`${site}/moor/elm.jpg`, `${site}/moor/oak.jpg`]);
});

test("a file of the user's is never overwritten", async () => {
  await using run = await trial(showing("/oak.jpg"));
  await writeFile(join(run.dir, "oak.jpg"), "mine");
  await run.crawl({ name: "{name}.{ext}" });
  expect(await readFile(join(run.dir, "oak.jpg"), "utf8")).toBe("mine");
  expect(await run.saved()).toContain("/oak.jpg");
});
