import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { type Choice, type Choose, gallery, type GalleryOptions, resume } from "../../dist/index.js";
import { BIN, bowerbird, scratch, start } from "../cli/bowerbird.ts";
import { images, page, thumbnail } from "../support/markup.ts";
import { photo, range } from "../support/photos.ts";
import { stall } from "../support/site.ts";
import { full, NAMES, picturesOf, thumbnailPost, world } from "./post.ts";

const FLAGS = ["--render", "never", "-f", "0", "--retries", "0"];
const search = (dir: string, seed: string, options: Partial<GalleryOptions> = {}) =>
  gallery({ seeds: [seed], dir, frequency: 0, render: "never", retries: 0, ...options });

test("a post gives every picture of its three kinds of gallery, in folders and in order, and nothing else", async () => {
  await using w = await thumbnailPost();

  const events = await Array.fromAsync(search(w.dir, w.post.url()));

  expect(await w.saved()).toEqual(picturesOf("linked", "paged", "inline"));
  const folders = Map.groupBy(await w.paths(), (path) => path.split("/")[1]);
  expect([...folders.keys()].sort()).toEqual(["inline", "linked", "paged"]);
  for (const paths of folders.values())
    expect(paths.map((path) => path.split("/").at(-1))).toEqual(NAMES.map((name, n) => `00${n + 1}-${name}.jpg`));
  const pages = w.sites.flatMap(({ requests }) => requests.map(({ url }) => url).filter((url) => !/jpg|txt/.test(url)));
  expect(pages.sort()).toEqual(
    [
      "/",
      "/out?to=2",
      "/hop",
      "/linked/",
      "/inline/",
      ...["index", ...NAMES].map((name) => `/paged/${name}.html`),
    ].sort(),
  );
  const progress = events.filter((event) => event.event === "search");
  expect(progress.at(-1)).toMatchObject({ operation: "saving", searched: 8, total: 8, direct: 3 });
  expect(progress).toContainEqual(
    expect.objectContaining({ page: w.linked.url("/linked/"), secondsLeft: expect.any(Number) }),
  );
});

test.for([
  ["linked", "/linked/", picturesOf("linked")],
  ["paged", "/paged/index.html", picturesOf("paged")],
  ["inline", "/inline/", picturesOf("inline")],
  ["paged", "/paged/wren.html", ["/paged/crow.jpg", "/paged/wren.jpg"]],
] as const)("it can start on %s %s", async ([site, path, expected]) => {
  await using w = await thumbnailPost();
  await search(w.dir, w[site].url(path));
  expect(await w.saved()).toEqual(expected);
});

test("image pages whose picture links to the next one are not taken for galleries", async () => {
  await using w = await world({
    "/set/": page(
      range(3)
        .map((n) => thumbnail(`t${n}.jpg`, `${n}.html`))
        .join(""),
    ),
    ...Object.fromEntries(
      range(3).flatMap((n) => [
        [`/set/${n}.html`, page(thumbnail(`p${n}.jpg`, `${(n % 3) + 1}.html`))],
        [`/set/p${n}.jpg`, full(`set ${n}`)],
      ]),
    ),
  });
  await search(w.dir, w.sites[0].url("/set/"), { name: "{page}/{index}-{name}.{ext}" });
  expect(await w.paths()).toEqual(["set/001-p1.jpg", "set/002-p2.jpg", "set/003-p3.jpg"]);
});

test("a lazy image is embedded, and a text link to an image is direct", async () => {
  const tiny = (subject: string) => () => photo(subject, 150);
  await using w = await world({
    "/lazy/": page(`<img data-src="/big.jpg" alt=""><img data-src="/tiny.jpg" alt="">${images("/plain.jpg")}`),
    "/list/": page(`<a href="/listed.jpg">One</a>${images("/header.jpg")}`),
    "/big.jpg": full("big"),
    "/plain.jpg": full("plain"),
    "/header.jpg": full("header"),
    "/tiny.jpg": tiny("tiny"),
    "/listed.jpg": tiny("listed"),
  });
  await search(w.dir, "", { seeds: ["/lazy/", "/list/"].map(w.sites[0].url) });
  expect(await w.saved()).toEqual(["/big.jpg", "/listed.jpg", "/plain.jpg"]);
});

test.for([
  [{ minEmbeddedBytes: "1MB" }, picturesOf("linked")],
  [{ minWidth: 600 }, picturesOf("paged", "inline")],
  [{ include: ["/linked/", "/about"] }, [...picturesOf("linked"), "/staff.jpg"]],
  [{ exclude: ["/paged/", "/hop"] }, picturesOf("linked")],
] as const)("%j chooses what is saved", async ([options, expected]) => {
  await using w = await thumbnailPost();
  await search(w.dir, w.post.url(), options);
  expect(await w.saved()).toEqual(expected);
});

test("galleries that a script builds are searched in the browser", async () => {
  await using w = await world({
    "/": page(NAMES.map((name) => thumbnail(`/${name}.png`, `/${name}/`)).join("")),
    "*": ({ url }) =>
      url.endsWith("/")
        ? page(`<main id="main"></main><script>const [a, i] = [document.createElement("a"), new Image(150, 100)];
            [a.href, i.src] = ["one.j" + "pg", "two.j" + "pg"]; main.append(a); a.append(i)</script>`)
        : photo(url.split("/")[1]!, url.endsWith("one.jpg") ? 240 : 150),
  });
  await search(w.dir, w.sites[0].url(), { render: "auto" });
  expect(await w.saved()).toEqual(NAMES.map((name) => `/${name}/one.jpg`).sort());
});

test("ranges keep their padding, and a missing number is a failure", async () => {
  await using w = await world({ "/i/08.jpg": full("8"), "/i/10.jpg": full("10") });
  const report = await search(w.dir, w.sites[0].url("/i/[08-10].jpg"));
  expect([await w.saved(), report.failed]).toEqual([["/i/08.jpg", "/i/10.jpg"], { "not-found": 1 }]);
});

test("resume takes a gallery's own options, and refuses those of another command", async () => {
  await using w = await thumbnailPost();
  await search(w.dir, w.post.url(), { maxVisits: 1 });
  await expect(resume({ dir: w.dir, daily: 3 })).rejects.toThrow(/No unfinished job .* takes --daily/);
  await bowerbird(scratch(), "resume", w.dir, "--max-visits", "0", "--min-embedded-bytes", "1MB");
  expect(await w.saved()).toEqual(picturesOf("linked"));
});

test.skipIf(process.platform === "win32").for([1, 2])("Ctrl-C, %i times, then resume", async (presses) => {
  await using w = await thumbnailPost();
  const whole = { ...w.post.routes };
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  Object.assign(w.post.routes, { "/hop": stall, "/out?to=2": stall });
  w.linked.routes["/linked/crow.jpg"] = () => released.then(() => photo("linked crow", 240));
  const { child, outcome } = start(scratch(), ["gallery", w.post.url(), "-o", w.dir, ...FLAGS]);
  let said = "";
  child.stderr.on("data", (text: string) => (said += text));
  await expect.poll(async () => (await w.saved()).length, { timeout: 20_000 }).toBe(2);

  child.kill("SIGINT");
  await expect.poll(() => said, { timeout: 20_000 }).toContain("Ctrl-C again stops at once");
  if (presses === 1) release();
  using _again = presses === 2 ? setTimeout(() => child.kill("SIGINT"), 600) : undefined;

  expect((await outcome).code).toBe(130);
  expect(await w.saved()).toHaveLength(presses === 1 ? 3 : 2);
  release();
  Object.assign(w.post.routes, whole);
  await resume({ dir: w.dir });
  expect(await w.saved()).toEqual(picturesOf("linked", "paged", "inline"));
});

test.runIf(process.platform === "linux" && existsSync("/usr/bin/script"))("--select takes what is ticked", async () => {
  await using w = await thumbnailPost();
  const command = `stty cols 100 rows 30; '${process.execPath}' '${BIN}' gallery --select ${w.post.url()} -o ${w.dir} ${FLAGS.join(" ")}`;
  const { child, outcome } = start(scratch(), ["-qec", command, "/dev/null"], ["/usr/bin/script"]);
  let screen = "";
  child.stdout.on("data", (text: string) => (screen += text));
  await expect.poll(() => screen, { timeout: 20_000 }).toContain("enter go on");
  expect(screen).toContain(`[x] search ${w.linked.url("/linked/")}`);
  expect(screen).toContain(`[ ] search ${w.sponsor.url("/offer")}`);

  // No link but the fourth, and the last image.
  child.stdin.write("njjj \x1b[F \r");

  expect((await outcome).code).toBe(0);
  expect(await w.saved()).toEqual([...picturesOf("linked"), "/t/3.jpg"]);
});

test("the choose hook is offered the first page's links and images, and decides", async () => {
  await using w = await thumbnailPost();
  const offered: Choice[] = [];
  const choose: Choose = (choices) => {
    offered.push(...choices);
    return choices.filter(({ url }) => url.endsWith("/hop"));
  };
  const { leftOut } = await search(w.dir, w.post.url(), { choose });
  expect(offered).toContainEqual({ kind: "link", url: w.post.url("/about"), text: "About", ticked: false });
  expect([await w.saved(), leftOut["not-selected"]]).toEqual([picturesOf("inline"), 2]);
});

test("--select without a terminal names the way round", async () => {
  const { code, stderr } = await bowerbird(scratch(), "gallery", "--select", "http://127.0.0.1:9/");
  expect([code, stderr]).toEqual([
    2,
    "bowerbird: --select needs a terminal. Choose with --include and --exclude instead.\n",
  ]);
});

test.runIf(existsSync("/usr/bin/xvfb-run"))("--show displays each page, and pauses on it", async () => {
  await using w = await world({
    "/": page(
      range(3)
        .map((n) => thumbnail(`/t${n}.jpg`, `/g/${"abc"[n - 1]}`))
        .join(""),
    ),
    "*": ({ url }) => (url.endsWith(".jpg") ? photo(url, 150) : page(`<a href="/full${url}.jpg">Full</a>`)),
  });
  const [site] = w.sites;
  const args = ["gallery", "--show", "--pause", "300ms", site.url(), "-o", w.dir, ...FLAGS];

  const { code, stderr } = await start(scratch(), args, ["/usr/bin/xvfb-run", "-a", process.execPath, BIN]).outcome;

  expect(code, stderr).toBe(0);
  // Nothing but the window has a use for the thumbnails.
  expect(range(3).map((n) => site.hits(`/t${n}.jpg`))).toEqual([1, 1, 1]);
  const times = site.requests.filter(({ url }) => url.startsWith("/g/")).map(({ at }) => at);
  expect(Math.min(times[1]! - times[0]!, times[2]! - times[1]!)).toBeGreaterThan(300);
  expect(await w.saved()).toHaveLength(3);
});
