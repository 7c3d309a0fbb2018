import { expect, test } from "vitest";
import { mirror, type Run } from "../../dist/index.js";
import { copyOf, serveTree } from "../mirror/tree-server.ts";
import { tempDir } from "../support/folder.ts";
import { images, links, page } from "../support/markup.ts";
import { paths, photos } from "../support/photos.ts";
import { trial } from "../support/trial.ts";

async function waitsOf(run: Run, onWait?: () => void): Promise<string[]> {
  const waits = [];
  for await (const event of run) {
    if (event.event !== "waiting") continue;
    waits.push(event.for);
    onWait?.();
  }
  return waits;
}

test("an outage that outlasts the retries costs no page and no picture", async () => {
  const routes = { "/": page(images(...paths("a", 3)) + links("/b")), "/b": page(images("/p/b/1.jpg")) };
  await using run = await trial({ ...routes, ...photos("a", 3), ...photos("b", 1) });
  const healthy = { ...run.site.routes };
  const goDown = (url: URL) => {
    if (url.pathname === "/") for (const path in healthy) run.site.routes[path] = { status: 502 };
  };

  const crawling = run.crawl({ retries: 1, visit: goDown });
  const waits = await waitsOf(crawling, () => Object.assign(run.site.routes, healthy));

  expect(waits).toEqual([expect.stringContaining("which is down")]);
  expect((await crawling).ok).toBe(true);
  expect(await run.saved()).toEqual([...paths("a", 3), "/p/b/1.jpg"]);
});

test("a mirror waits for a host that drops every connection", async () => {
  await using out = await tempDir();
  const files = { "a.txt": "a", "b.txt": "b", "below/c.txt": "c" };
  await using tree = await serveTree(files);
  let state: "up" | "down" | "back" = "up";
  tree.intercept = (path, response) => {
    if (state === "up" && path === "a.txt") state = "down";
    return state === "down" && response.destroy();
  };

  const copying = mirror({ dir: out.path, seeds: [`${tree.origin}/`], retries: 1 });

  expect(await waitsOf(copying, () => (state = "back"))).toHaveLength(1);
  expect(copyOf(out.path, tree.host)).toEqual(files);
});

test("neither a broken URL nor a seed that never answered is waited for", async () => {
  await using dead = await trial({ "*": { status: 500 } });
  await using run = await trial({ "/": page(images("/broken.jpg")), "/broken.jpg": { status: 500 } });

  const crawling = run.crawl({ retries: 1, ignoreRobots: true, seeds: [run.site.url(), dead.site.url()] });

  expect(await waitsOf(crawling)).toEqual([]);
  expect((await crawling).failed).toEqual({ "http-error": 2 });
  expect(run.site.hits("/broken.jpg")).toBe(2);
});

test("a host that answers 429 holds up no other, and loses nothing", async () => {
  await using other = await trial({ "/": page(images(...paths("b", 3))), ...photos("b", 3) });
  await using run = await trial({ "/": page(images(...paths("a", 3))), ...photos("a", 3) }, other.site);
  const healthy = { ...run.site.routes };
  for (const path of paths("a", 3)) run.site.routes[path] = { status: 429, headers: { "retry-after": "1" } };

  // The first host relents only once the other's pictures are all saved.
  let saved = 0;
  for await (const { event } of run.crawl({ retries: 3, seeds: [run.site.url(), other.site.url()] }))
    if (event === "saved" && ++saved === 3) Object.assign(run.site.routes, healthy);

  expect(await run.saved()).toEqual([...paths("a", 3), ...paths("b", 3)]);
});
