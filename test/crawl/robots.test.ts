import { expect, test } from "vitest";
import { images, links, page } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { trial } from "../support/trial.ts";

const picture = (n: number) => images(`/p/moor/${n}.jpg`);
const meta = (content: string) => `<meta name="robots" content="${content}">`;

const REFUSING: Routes = {
  ...photos("moor", 8),
  "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: bowerbird\nDisallow: /private\nDisallow: /p/moor/2",
  "/": page(`${picture(2)}${picture(8)}${links("/private", "/noai", "/noimageindex", "/header", "/nofollow")}
    <a rel="nofollow" href="/open">Open</a>`),
  "/open": page(picture(1)),
  "/private": page(picture(3)),
  "/noai": page(picture(4), meta("noai")),
  "/noimageindex": page(picture(5), meta("index, NoImageIndex")),
  "/header": { headers: { "x-robots-tag": "noimageai" }, body: page(picture(6)) },
  "/nofollow": page(links("/beyond"), meta("nofollow")),
  "/beyond": page(picture(7)),
  "/p/moor/8.jpg": { headers: { "x-robots-tag": "noai" }, body: photo("refused") },
};

test("every kind of refusal is obeyed, and a link's rel=nofollow is none", async () => {
  await using run = await trial(REFUSING);
  expect(await run.crawl()).toMatchObject({ ok: true });
  expect(await run.saved()).toEqual(["/p/moor/1.jpg"]);
  expect(["/robots.txt", "/private", "/p/moor/2.jpg", "/beyond"].map((url) => run.site.hits(url))).toEqual([
    1, 0, 0, 0,
  ]);
  expect(await run.record("/p/moor/2.jpg")).toMatchObject({ status: "skipped", reason: "robots" });
  expect(await run.record("/p/moor/8.jpg")).toMatchObject({ status: "skipped", reason: "refused" });
});

test("ignoreRobots lifts them all", async () => {
  await using run = await trial(REFUSING);
  await run.crawl({ ignoreRobots: true });
  expect(await run.saved()).toEqual(paths("moor", 8));
});

test("a forbidden seed is a failure", async () => {
  await using run = await trial(REFUSING);
  const report = await run.crawl({ seeds: [run.site.url("/private")] });
  expect(report).toMatchObject({ ok: false, seeds: [{ problem: { reason: "robots" } }] });
});

test("while robots.txt cannot be read, a host's URLs wait", async () => {
  await using run = await trial({ "/robots.txt": { status: 503 }, "/": page(picture(1)), ...photos("moor", 1) });
  expect(await run.crawl()).toMatchObject({ pages: 0, pending: 1 });
  expect(run.site.hits("/")).toBe(0);

  run.site.routes["/robots.txt"] = "";
  expect(await run.goOn()).toMatchObject({ saved: 1, pending: 0 });
});

test.for([
  ["Crawl-delay", "User-agent: *\nCrawl-delay: 0.4", 0],
  ["frequency", "", 0.4],
] as const)("%s spaces pages", async ([, robots, frequency]) => {
  await using run = await trial({ "/robots.txt": robots, "/": page(links("/a", "/b")), "*": page("") });
  await run.crawl({ frequency });
  const times = run.site.requests.filter(({ url }) => url !== "/robots.txt").map(({ at }) => at);
  expect(times).toHaveLength(3);
  // Arrival times jitter on a busy machine, so this allows well under the 800 ms asked for.
  expect(Math.max(...times) - Math.min(...times)).toBeGreaterThan(600);
});

test("a colon or a slash in a query is the same escaped or bare", async () => {
  const [bare, escaped] = ["u=https://x.example", "u=https%3A%2F%2Fx.example"];
  const urls = ["/a", "/b", "/c"].flatMap((path) => [`${path}?${bare}`, `${path}?${escaped}`]);
  await using run = await trial({
    "/robots.txt": `User-agent: *\nDisallow: /a?${bare}\nDisallow: /b?${escaped}\nDisallow: /c\nAllow: /c?${bare}`,
    "/": page(links(...urls)),
  });
  await run.crawl();
  const asked = run.site.requests.filter(({ url }) => url.includes("?"));
  expect(new Set(asked.map(({ url }) => url.slice(0, 2)))).toEqual(new Set(["/c"]));
});
