import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { images, page, thumbnail } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve } from "../support/site.ts";
import { bowerbird, scratch } from "./bowerbird.ts";

const RECIPES = readFileSync(join(import.meta.dirname, "../../docs/recipes.md"), "utf8");
/** Each line of a shell block, and the code that opens the second cell of a table's row. */
const LINES = [...RECIPES.matchAll(/^(bowerbird .*)$|^\|[^|]*\| `([^`]*)`/gm)].map((match) => match[1] ?? match[2]!);
const COMMANDS = LINES.filter((line) => line.startsWith("bowerbird "));

async function workplace() {
  const site = await serve({
    "/": page(thumbnail("/img/cover.jpg", "/work/")),
    "/work/": page(
      thumbnail("/img/cover.jpg", "/img/heron.jpg") + images("/img/moor.jpg", "/img/sketch.jpg"),
      '<meta property="article:published_time" content="2024-05-01">',
    ),
    "/img/cover.jpg": () => photo("heron", 240),
    "/img/heron.jpg": () => photo("heron", 1200),
    "/img/moor.jpg": () => photo("moor", 600),
    "/img/sketch.jpg": () => photo("sketch", 60),
    ...Object.fromEntries([1, 2, 3].map((n) => [`/scans/page0${n}.jpg`, () => photo(`scan ${n}`)])),
    "/data/": '<h1>Index of /data</h1><pre><a href="a.txt">a.txt</a>\n</pre>',
    "/data/a.txt": "text",
  });
  const home = scratch();
  mkdirSync(join(home, "backup"));
  writeFileSync(join(home, "seeds.txt"), site.url("/work/"));
  writeFileSync(join(home, "cookies.txt"), "127.0.0.1\tFALSE\t/\tFALSE\t0\ta\tb\n");
  writeFileSync(join(home, ".bowerbird.yaml"), "frequency: 0\n");
  const run = (line: string) => {
    const words = line.replaceAll("https://example.com", site.url("")).match(/"[^"]*"|\S+/g) ?? [];
    return bowerbird(home, ...words.slice(1).map((word) => word.replaceAll('"', "")));
  };
  return Object.assign(site, { run, count: (pattern: string) => globSync(pattern, { cwd: home }).length });
}

const posix = test.skipIf(process.platform === "win32");

posix("the commands of the recipes work, in the order given", async () => {
  await using place = await workplace();
  for (const line of COMMANDS) {
    const { code, stderr } = await place.run(line);
    expect(code, `${line}\n${stderr}`).toBe(0);
  }
  const expected = {
    "portfolio/**/*.jpg": 2,
    "portfolio-site/index.html": 1,
    "raw/**/*.jpg": 2,
    "shards/*.tar": 1,
    "2024/**/*.jpg": 2,
    "scans/**/*.jpg": 3,
    "*.cbz": 2,
    "backup/*.jpg": 2,
    "post/**/*heron.jpg": 1,
    "daily/*.jpg": 1,
    "{copy,files}/data/**/a.txt": 2,
  };
  expect(Object.fromEntries(Object.keys(expected).map((glob) => [glob, place.count(glob)]))).toEqual(expected);
});

posix("a crawl takes every flag in the tables of equivalents", async () => {
  await using place = await workplace();
  const flags = LINES.filter((line) => !COMMANDS.includes(line) && line !== "--dry-run");
  expect(flags.length).toBeGreaterThan(20);
  const { code, stderr } = await place.run(`bowerbird ${flags.join(" ")}`);
  expect(code, stderr).toBe(0);
  expect([place.count("out/**/*.jpg"), place.count("backup/*.jpg")]).toEqual([1, 1]);
});
