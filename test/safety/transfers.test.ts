import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { crawl } from "../../dist/index.js";
import { serve } from "../net/harness.ts";
import { bowerbird } from "../support/cli.ts";
import { filesIn, sha256, tempDir } from "../support/folder.ts";
import { images, links, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";

test("endless and dripping bodies are cut off, and the run ends with the rest", async () => {
  await using out = await tempDir();
  const whole = await photo("whole");
  function* endless(start: Buffer | string) {
    for (yield start; ;) yield Buffer.alloc(65_536, " ");
  }
  const site = await serve(({ url }, response) => {
    response.setHeader("content-type", url!.endsWith(".jpg") ? "image/jpeg" : "text/html");
    if (url === "/") response.end(page(images("/endless.jpg", "/drip.jpg", "/whole.jpg") + links("/endless", "/drip")));
    else if (url === "/whole.jpg") response.end(whole);
    else if (url!.startsWith("/endless")) Readable.from(endless(url === "/endless" ? "<p>" : whole)).pipe(response);
    else {
      const dripping = setInterval(() => response.write(" "), 100);
      response.on("close", () => clearInterval(dripping));
    }
  });

  const limits = { maxBytes: "3MB", maxPageBytes: "1MB", timeout: 1, retries: 0, frequency: 0 };
  const report = await crawl({ ...limits, seeds: [site.origin], dir: out.path, render: "never", ignoreRobots: true });

  expect(report.skipped).toEqual({ "too-many-bytes": 1, "page-too-large": 1 });
  expect(report.failed).toEqual({ timeout: 2 });
  expect((await filesIn(out.path)).map((file) => file.sha256)).toEqual([sha256(whole)]);
});

test("a folder where SQLite cannot take its lock is refused with the remedy", async () => {
  await using home = await tempDir();
  const site = await serve((_, response) => response.end());
  await mkdir(join(home.path, "share/.bowerbird/lock"), { recursive: true });

  const { code, stderr } = await bowerbird(home.path, site.origin, "-o", "share", "--render", "never");

  expect(stderr).toContain("Choose a writable folder on a local disk");
  expect(code).toBe(2);
  expect(site.requests).toEqual([]);
});
