import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { crawl, records, resume, wander, type WanderOptions } from "../../dist/index.js";
import { bowerbird, scratch, start } from "../cli/bowerbird.ts";
import { images, links, page, thumbnail } from "../support/markup.ts";
import { paths, photo, photos, range } from "../support/photos.ts";
import { redirect, serve, type Site } from "../support/site.ts";
import { world } from "./post.ts";

const QUICK = { frequency: 0, render: "never", retries: 0 } as const;
const walk = (dir: string, site: Site, options: WanderOptions = {}) =>
  wander({ ...QUICK, seeds: [site.url()], dir, wait: 0, randomSeed: 1, ...options });
const asked = ({ requests }: Site) => requests.map(({ url }) => url).filter((url) => url !== "/robots.txt");

function file(content: string | Buffer, name = "list.txt"): string {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

const smallWeb = () => ({
  "/": page(links(...range(6).map((n) => `/${n}`))),
  ...Object.fromEntries(range(6).map((n) => [`/${n}`, page(images(...paths(`${n}`, 2)))])),
  ...Object.fromEntries(range(6).flatMap((n) => Object.entries(photos(`${n}`, 2, 120)))),
});

test("it reads pages first, and with none left takes the images, into one folder", async () => {
  await using w = await world(smallWeb());
  const report = await walk(w.dir, w.sites[0]);
  expect(report).toMatchObject({ ended: "finished", pages: 7, saved: 12, pending: 0 });
  expect(asked(w.sites[0]).findIndex((url) => url.endsWith(".jpg"))).toBe(7);
  expect((await w.paths()).filter((path) => path.includes("/"))).toEqual([]);
});

test("a random seed repeats a walk, even one that was broken off, and another seed does not", async () => {
  await using site = await serve(smallWeb());
  const routeOf = async (randomSeed: number, imageCount = 0) => {
    const dir = scratch();
    site.requests.length = 0;
    await walk(dir, site, { randomSeed, imageCount, balance: "equal" });
    await resume({ dir, imageCount: 0 });
    return asked(site);
  };
  const route = await routeOf(7);
  expect(route).toHaveLength(19);
  expect(await routeOf(7, 3)).toEqual(route);
  expect(await routeOf(8)).not.toEqual(route);
});

test("a thumbnail gives way to the picture on the page that it links to", async () => {
  await using w = await world({
    "/": page(thumbnail("/a.jpg", "/view")),
    "/view": page(images("/b.jpg")),
    "/a.jpg": () => photo("one", 150),
    "/b.jpg": () => photo("one", 600),
  });
  await walk(w.dir, w.sites[0], { balance: "equal" });
  expect(await w.saved()).toEqual(["/b.jpg"]);
});

test("what has the weight 0 is never requested: by a link, a redirect, a style sheet or the browser", async () => {
  await using w = await world({
    "/": page(
      `${images("/never.jpg", "/moved.jpg", "/p/ok/1.jpg")}${links("/never", "/moved")}
       <script src="/never.js"></script><script>fetch("/nev" + "er.json")</script>`,
      `<link rel="stylesheet" href="/never.css">`,
    ),
    "/moved": redirect("/never-again"),
    "/moved.jpg": redirect("/never-again.jpg"),
    ...photos("ok", 1),
  });
  const report = await walk(w.dir, w.sites[0], { weights: file("never\t0"), render: "always" });
  expect(asked(w.sites[0]).filter((url) => url.includes("never"))).toEqual([]);
  expect(report).toMatchObject({ ok: true, saved: 1, rendered: 1, leftOut: { "zero-weight": 1 } });
  expect(await Array.fromAsync(records(w.dir))).toContainEqual(
    expect.objectContaining({ url: w.sites[0].url("/never.jpg"), status: "skipped", reason: "zero-weight" }),
  );
});

test("weights apply to alt text, titles and the words of links", async () => {
  await using w = await world({
    "/": page(`<img src="/p/a/1.jpg" alt="A Cat"><img src="/p/a/2.jpg" title="casino"><img src="/p/a/3.jpg" alt="dog">
      <a href="/terms">Legal terms</a>${links("/bets")}`),
    "/bets": `<title>Best casino</title>${images("/p/a/4.jpg")}${links("/more")}`,
    ...photos("a", 4),
  });
  await walk(w.dir, w.sites[0], { weights: file("alt:(?i)\\bcat\\b 0\ntitle:casino 0\ntext:Legal terms 0") });
  expect(asked(w.sites[0])).toEqual(["/", "/bets", "/p/a/3.jpg"]);
});

test("weights steer crawl too", async () => {
  await using w = await world(smallWeb());
  const weights = file("/5$ 3\n/[45]$ 2\n/1$ 0.5\n/2$ 0");
  await crawl({ ...QUICK, seeds: [w.sites[0].url()], dir: w.dir, weights, concurrency: 1 });
  expect(asked(w.sites[0]).filter((url) => !url.endsWith(".jpg"))).toEqual(["/", "/5", "/4", "/3", "/6", "/1"]);
});

test.for([
  ["no list", () => ({}), ["/", "/p/b/1.jpg"]],
  ["--only-seed-hosts", () => ({ onlySeedHosts: true }), ["/p/b/1.jpg"]],
  ["an allow list with it", () => ({ allowHosts: file("localhost") }), ["/", "/p/b/1.jpg"]],
  ["an allow list without it", () => ({ allowHosts: file("example.com") }), ["/p/b/1.jpg"]],
  ["a block list", () => ({ blockHosts: file("LocalHost # ours") }), []],
] as const)("another host, under %s", async ([, options, expected]) => {
  await using other = await serve({ "/": page(""), ...photos("b", 1) }, "localhost");
  await using w = await world({ "/": page(links(other.url()) + images(other.url("/p/b/1.jpg"))) });
  await walk(w.dir, w.sites[0], options());
  expect(asked(other)).toEqual(expected);
});

test.for([false, true])("a page that rates itself adult, with allowAdult %s", async (allowAdult) => {
  await using w = await world({
    "/": page(links("/rated")),
    "/rated": page(images("/p/a/1.jpg") + links("/on"), `<meta name="RATING" content="RTA-5042-1996-1400-1577-RTA">`),
    ...photos("a", 1),
  });
  const { skipped } = await walk(w.dir, w.sites[0], { allowAdult });
  expect(asked(w.sites[0])).toEqual(allowAdult ? ["/", "/rated", "/on", "/p/a/1.jpg"] : ["/", "/rated"]);
  expect(skipped.adult).toBe(allowAdult ? undefined : 1);
});

test.for([
  [404, { ended: "finished", ok: true, skipped: { "not-found": 8 } }],
  [500, { ended: "max-errors", ok: false, failed: { "http-error": 5 } }],
] as const)("links that answer %i", async ([status, expected]) => {
  await using w = await world({
    "/": page(links(...range(8).map((n) => `/${n}`))),
    "/robots.txt": "",
    "*": { status },
  });
  expect(await walk(w.dir, w.sites[0])).toMatchObject(expected);
});

test.skipIf(process.platform === "win32")("it says what it waits for, and Ctrl-C cuts the sleep short", async () => {
  await using site = await serve(smallWeb());
  const { child, outcome } = start(scratch(), ["wander", site.url(), "-w", "1h", "--render", "never"]);
  let said = "";
  child.stderr.on("data", (text: string) => (said += text));
  await expect.poll(() => said, { timeout: 20_000 }).toMatch(/waiting for the next step until \d{4}-/);
  child.kill("SIGINT");
  expect(await outcome).toMatchObject({ code: 130, stdout: expect.stringContaining("To go on with 6 URLs") });
});

test.runIf(process.platform === "linux")("no browser stays through a long sleep", async () => {
  await using w = await world(smallWeb());
  const children = () => readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8").trim();
  const stop = new AbortController();
  const seen: Record<string, string> = {};
  const visit = () => void (seen.reading = children());
  for await (const { event } of walk(w.dir, w.sites[0], { wait: "1h", render: "always", visit, signal: stop.signal })) {
    if (event !== "waiting") continue;
    seen.sleeping = children();
    stop.abort();
  }
  expect(seen).toEqual({ reading: expect.stringMatching(/\d/), sleeping: "" });
});

test("--quiet writes nothing, --logfile is inside --dir, and --debug keeps a page that gave nothing", async () => {
  await using w = await world({
    "/": page(links("/odd", "/broken")),
    "/odd": "<<<not markup",
    "/broken": { status: 500 },
  });
  const flags = ["-w", "0", "-f", "0", "--retries", "0", "--render", "never", "--quiet", "--debug"];

  const outcome = await bowerbird(scratch(), "wander", w.sites[0].url(), "--dir", w.dir, "--logfile=a.log", ...flags);

  expect(outcome).toEqual({ code: 1, stdout: "", stderr: "" });
  expect(readFileSync(join(w.dir, "a.log"), "utf8")).toMatch(/^failed .*\/broken/m);
  const kept = readdirSync(w.dir).filter((name) => name.endsWith(".html"));
  expect(kept.map((name) => readFileSync(join(w.dir, name), "utf8"))).toEqual(["<<<not markup"]);
});

test.for([
  ["--input-file=seed_urls.txt --logfile=getting-images.log --verbose --timestamps", { maxErrors: 5 }],
  ["-i seed_urls.txt --image-count=100 --timelimit=2h", { imageCount: 100, timelimit: 7200 }],
  ["-i seed_urls.txt --daily=10", { daily: 10 }],
  ["-i seed_urls.txt --dir Pictures/random -D 20", { daily: 20 }],
  ["-i seed_urls.txt --area=1600", { minArea: 1600 }],
  ["-i seed_urls.txt --wait=1h --random-wait", { wait: 3600, randomWait: true, exponential: true }],
  ["-i seed_urls.txt --w 1h -r --noexponential", { wait: 3600, randomWait: true, exponential: false }],
  ["-i seed_urls.txt --max-errors=1", { maxErrors: 1 }],
  ["-i seed_urls.txt --weights=weights.tab", { weights: expect.stringContaining("weights.tab") }],
] as const)("bowerbird wander %s", async ([line, settings]) => {
  const home = scratch();
  // A target that is itself a picture lets the walk end before its first sleep.
  await using site = await serve(photos("a", 1));
  writeFileSync(join(home, "seed_urls.txt"), `${site.url("/p/a/1.jpg")} 15`);
  writeFileSync(join(home, "weights.tab"), "\\.webp$\t0");

  const { code, stdout, stderr } = await bowerbird(home, "wander", ...line.split(" "));

  expect([code, stdout], stderr).toEqual([0, expect.stringContaining("Saved 1 picture")]);
  const dir = join(home, /--dir (\S+)/.exec(line)?.[1] ?? ".");
  expect(readdirSync(dir)).toContain("1.jpg");
  using catalog = new DatabaseSync(join(dir, ".bowerbird/catalog.sqlite"), { readOnly: true });
  expect(JSON.parse(String(catalog.prepare("select settings from jobs").get()!.settings))).toMatchObject(settings);
  if (line.includes("--logfile"))
    expect(readFileSync(join(dir, "getting-images.log"), "utf8")).toMatch(/^\d{4}-\S+ saved 1\.jpg/m);
});

test("--man prints the manual and the options", async () => {
  const { code, stdout } = await bowerbird(scratch(), "wander", "--man");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/## Weights[^]*--random-wait/)]);
});
