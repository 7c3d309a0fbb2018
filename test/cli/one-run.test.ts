import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test, vi } from "vitest";
import { exportLines, gallery, mirror, resume, wander, why } from "../../dist/index.js";
import { images, page } from "../support/markup.ts";
import { photo, photos, paths } from "../support/photos.ts";
import { trial } from "../support/trial.ts";
import { bowerbird, scratch, start } from "./bowerbird.ts";

const QUICK = ["-f", "0", "--render", "never"];
const THREE = paths("a", 3);
const album = () => trial({ "/": page(images(...THREE)), ...photos("a", 4) });

/** A command that notes its arguments, and a way to read them back. */
function recorder() {
  const folder = scratch();
  const [script, notes] = [join(folder, "note.cjs"), join(folder, "notes")];
  writeFileSync(
    script,
    `require("fs").appendFileSync(${JSON.stringify(notes)}, process.argv.slice(2).join("|") + "\\n")`,
  );
  const calls = () => (existsSync(notes) ? readFileSync(notes, "utf8").trim().split("\n").sort() : []);
  return { command: [process.execPath, script], calls };
}

test("--dry-run lists only what is new and keeps no file, and resume then saves it", async () => {
  await using t = await album();
  await t.crawl();
  t.site.routes["/"] = page(images(...paths("a", 4), "/small.jpg"));
  t.site.routes["/small.jpg"] = () => photo("/p/a/1.jpg", 240);

  const { code, stdout, stderr } = await bowerbird(scratch(), t.site.url(), "-o", t.dir, "--dry-run", ...QUICK);
  expect({ code, stdout }).toEqual({ code: 0, stdout: `${t.site.url("/p/a/4.jpg")}\n` });
  expect(stderr).toContain("Would save 1 picture");
  expect(await t.saved()).toEqual(THREE);
  expect(existsSync(join(t.dir, ".bowerbird/dry-run"))).toBe(false);

  expect(await resume({ dir: t.dir, dryRun: true })).toMatchObject({ saved: 0, skipped: { "dry-run": 1 } });
  await resume({ dir: t.dir });
  expect(await t.saved()).toEqual(paths("a", 4));
});

test.each([
  ["gallery", (options: object) => gallery({ seeds: [], minEmbeddedBytes: 0, ...options })],
  ["wander", (options: object) => wander({ wait: 0, ...options })],
])("a dry %s keeps to its limit and runs no command, and a real one takes everything", async (_, run) => {
  await using t = await trial({
    "/": page(THREE.map((path) => `<a href="${path}">${images(path)}</a>`).join("")),
    ...photos("a", 3),
  });
  const { command, calls } = recorder();
  const options = { seeds: [t.site.url()], dir: t.dir, frequency: 0, render: "never", exec: command };
  expect(await run({ ...options, dryRun: true, imageCount: 2 })).toMatchObject({ saved: 0, skipped: { "dry-run": 2 } });
  expect([await t.saved(), calls()]).toEqual([[], []]);
  await run(options);
  expect(await t.saved()).toEqual(THREE);
  expect(calls()).toHaveLength(3);
});

test("a period takes what is dated within it, and a wider one fetches just the rest", async () => {
  const dated = (date: string, body: string) => `<figure>${body}<time datetime="${date}"></time></figure>`;
  const [early, within, late, undated] = paths("a", 4) as [string, string, string, string];
  await using t = await trial({
    "/": page(
      dated("2024-02-29", images(early)) +
        dated("2024-03-31T23:30-08:00", images(within)) +
        dated("2024-04-01", images(late)) +
        images(undated) +
        dated("2024-03-10", `<a href="/heron">${images("/thumb.jpg")}</a>`),
    ),
    "/heron": page(images("/x/heron.jpg")),
    "/thumb.jpg": () => photo("heron", 240),
    "/x/heron.jpg": () => photo("heron", 900),
    ...photos("a", 4),
  });
  expect((await t.crawl({ since: "2024-03", until: "2024-03" })).skipped).toEqual({ "wrong-date": 3 });
  expect(await t.saved()).toEqual([within, "/x/heron.jpg"]);
  expect((await why(t.dir, t.site.url(early))).stories[0]?.ruling?.flag).toBe("--since 2024-02-29");

  expect((await why(t.dir, t.site.url(undated))).stories[0]?.ruling?.means).toBe("undated");

  await t.crawl();
  expect([early, within, late, undated].map((path) => t.site.hits(path))).toEqual([1, 1, 1, 1]);
  await t.crawl({ until: 1999 });
  expect(await t.record(late)).toMatchObject({ status: "saved" });
  const urls = await Array.fromAsync(exportLines({ dir: t.dir, format: "urls", since: new Date("2024-04-01") }));
  expect(urls).toEqual([t.site.url(late)]);
});

test("a looser size filter fetches just what the old one skipped", async () => {
  await using t = await trial({
    "/": page(images("/a.jpg", "/b.jpg", "/c.jpg")),
    "/a.jpg": () => photo("a", 900),
    "/b.jpg": () => photo("b", 600),
    "/c.jpg": () => photo("c", 300),
  });
  await t.crawl({ minWidth: 800 });
  t.site.requests.length = 0;
  await t.crawl({ minWidth: 500 });
  expect(t.site.requests.map(({ url }) => url).filter((url) => url.endsWith(".jpg"))).toEqual(["/b.jpg"]);
});

test("exec from a config file gets each path as one argument, with no shell", async () => {
  await using t = await album();
  const [home, { command, calls }] = [scratch(), recorder()];
  const exec = `${command.map((word) => `"${word}"`).join(" ")} {} '$HOME; two'`;
  writeFileSync(join(home, ".bowerbird.yaml"), JSON.stringify({ exec }));
  expect(await bowerbird(home, t.site.url(), "-o", t.dir, ...QUICK)).toMatchObject({ code: 0 });
  expect(calls()).toEqual((await t.paths()).map((path) => `${join(t.dir, path)}|$HOME; two`));
});

test("a command that fails is reported, and the files stay", async () => {
  await using t = await album();
  const run = t.crawl({ exec: [process.execPath, "-e", "console.error('no room'); process.exit(3)"] });
  const notes = (await Array.fromAsync(run)).flatMap((event) => (event.event === "note" ? event.message : []));
  expect(notes.filter((note) => note.endsWith(".jpg: exit code 3: no room"))).toHaveLength(3);
  expect(await run).toMatchObject({ ok: false, saved: 3 });
});

test("resume runs no command that a collection holds", async () => {
  await using t = await album();
  const { command, calls } = recorder();
  await t.crawl({ imageCount: 1 });
  {
    using db = new DatabaseSync(join(t.dir, ".bowerbird/catalog.sqlite"));
    db.prepare("update jobs set settings = json_set(settings, '$.exec', json(?))").run(JSON.stringify(command));
  }
  expect(await resume({ dir: t.dir })).toMatchObject({ saved: 1 });
  expect(calls()).toEqual([]);
  await resume({ dir: t.dir, exec: command });
  expect(calls()).toHaveLength(1);
});

test("resume starts no program that a collection calls its browser", async () => {
  await using t = await album();
  await t.crawl({ imageCount: 1, browser: process.execPath });
  await expect(resume({ dir: t.dir })).rejects.toThrow("If you trust that, name it with --browser.");
  expect(await resume({ dir: t.dir, browser: process.execPath })).toMatchObject({ saved: 1 });
});

test.each([
  [{ since: "2024-02-30" }, "--since takes a date such as"],
  [{ since: "2025", until: "2024-12" }, "Swap them"],
  [{ exec: "cat {} | wc" }, "uses no shell"],
  [{ exec: "sh -c 'cat {}'" }, "only as a whole argument"],
  [{ exec: "cat 'open" }, "not closed"],
  [{ exec: "no-such-program-anywhere" }, "cannot find the program"],
])("%j is refused before any request", async (options, message) => {
  await using t = await album();
  await expect(t.crawl(options)).rejects.toThrow(message);
  expect(t.site.requests).toEqual([]);
});

test.runIf(process.platform === "linux")("--view serves the viewer until Ctrl-C", async () => {
  await using t = await album();
  // A program that opens nothing stands in for the desktop's browser.
  const desktop = { BROWSER: "true", XDG_CURRENT_DESKTOP: "X-Generic", DISPLAY: "", WAYLAND_DISPLAY: "" };
  for (const [name, value] of Object.entries(desktop)) vi.stubEnv(name, value);
  const { child, outcome } = start(scratch(), [t.site.url(), "-o", t.dir, "--view", ...QUICK]);
  vi.unstubAllEnvs();
  let [said, url] = ["", undefined as string | undefined];
  child.stderr.on("data", (text: string) => (said += text));
  while (!(url = /still at (\S+)\. /.exec(said)?.[1])) await once(child.stderr, "data");
  expect((await fetch(url)).status).toBe(200);
  child.kill("SIGINT");
  expect(await outcome).toMatchObject({ code: 0, stdout: expect.stringContaining("Saved 3 pictures") });
});

test("why answers for a mirror's files, by URL or by path", async () => {
  await using t = await trial({
    "/d/": '<h1>Index of /d</h1><pre><a href="a.txt">a.txt</a>\n<a href="b.txt">b.txt</a>\n</pre>',
    "/d/a.txt": "text",
  });
  await mirror({ dir: t.dir, seeds: [t.site.url("/d/")], retries: 0, render: "never" });
  const { stdout } = await bowerbird(scratch(), "why", t.dir, t.site.url("/d/b.txt"));
  expect(stdout).toContain("This file failed: gone from the server");
  expect(stdout).toContain(`from the target ${t.site.url("/d/")}`);
  const path = (await t.paths()).find((each) => each.endsWith("a.txt"))!;
  expect((await why(t.dir, path)).stories).toMatchObject([{ kind: "file", status: "saved", path }]);
});
