import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "playwright/test";
import { bowerbird, jsonLines, start } from "../support/cli.ts";
import { savedFrom, tempDir } from "../support/folder.ts";
import { images, links, page, scripted } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import { serve, stall } from "../support/site.ts";

const PLAIN = ["-f", "0", "--render", "never", "-o", "out"];
const ALBUM = { "/": page(images(...paths("moor", 3))), ...photos("moor", 3) };

test("a bare URL saves a script-built gallery, and status and export describe it", async () => {
  await using home = await tempDir();
  await using site = await serve({
    "/": scripted(
      "moor",
      `fetch("/list.json").then((list) => list.json()).then((ids) => ids.forEach((n) => show(n)));`,
    ),
    "/list.json": "[1, 2, 3]",
    ...photos("moor", 3),
  });
  const dir = join(home.path, "bowerbird-images");

  const run = await bowerbird(home.path, site.url().replace("http://", ""));
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/Saved 3 pictures.*bowerbird-images/) });
  expect(run.stdout + run.stderr).not.toContain("\x1b");
  expect(await savedFrom(dir, site)).toEqual(paths("moor", 3));

  expect((await bowerbird(home.path, "status", dir)).stdout).toContain("3 files");
  const exported = jsonLines((await bowerbird(home.path, "export", dir, "--format", "jsonl")).stdout);
  expect(exported.map(({ url }) => String(url)).sort()).toEqual(paths("moor", 3).map((path) => site.url(path)));
  expect(exported[0]).toMatchObject({ status: "saved", type: "jpeg", width: 480, height: 320, verified: "decoded" });
});

test("--json prints only events, and targets may come from standard input with ranges", async () => {
  await using home = await tempDir();
  await using site = await serve(ALBUM);
  const run = await start(home.path, [...PLAIN, "--json", "-"], `${site.url("/p/moor/[1-2].jpg")}\n`).result;
  const events = jsonLines(run.stdout);
  expect(run.code).toBe(0);
  expect(events.filter(({ event }) => event === "saved")).toHaveLength(2);
  expect(events.at(-1)).toMatchObject({ event: "done", report: { saved: 2, ok: true } });
});

test("a flag outranks the config file, which outranks the default", async () => {
  await using home = await tempDir();
  await using site = await serve({
    "/": page(images("/oak.jpg", "/elm.jpg") + links("/later")),
    "/oak.jpg": photo("oak", 900),
    "/elm.jpg": photo("elm", 300),
  });
  await writeFile(join(home.path, ".bowerbird.yaml"), "min-width: 600\nmax-visits: 9\n");
  expect(await bowerbird(home.path, ...PLAIN, "-m", "1", site.url())).toMatchObject({ code: 0 });
  expect(await savedFrom(join(home.path, "out"), site)).toEqual(["/oak.jpg"]);
  expect(site.hits("/later")).toBe(0);
});

test("a run that saves nothing says why, and names the flag", async () => {
  await using home = await tempDir();
  await using site = await serve(ALBUM);
  const run = await bowerbird(home.path, ...PLAIN, "--min-width", "5000", site.url());
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("--min-width") });
});

test("a forbidden seed exits 1 and names the flag", async () => {
  await using home = await tempDir();
  await using site = await serve({ ...ALBUM, "/robots.txt": "User-agent: *\nDisallow: /" });
  const run = await bowerbird(home.path, ...PLAIN, site.url());
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining("--ignore-robots") });
});

for (const [mistake, args, cause] of [
  ["flag", ["--min-widht", "9"], "--min-width"],
  ["number", ["--min-width", "wide"], "wide"],
  ["URL", ["ftp://127.0.0.1/"], "ftp"],
  ["config file", ["--config", "taken"], "taken"],
  ["folder", ["-o", "taken/out"], "taken"],
] as const) {
  test(`a bad ${mistake} exits 2 with one line, before anything is fetched`, async () => {
    await using home = await tempDir();
    await using site = await serve(ALBUM);
    await writeFile(join(home.path, "taken"), "min-width: [");
    const run = await bowerbird(home.path, ...args, site.url());
    expect(run.code).toBe(2);
    expect(run.stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
    expect(site.requests).toEqual([]);
  });
}

for (const [signal, code] of [
  ["SIGINT", 130],
  ["SIGKILL", null],
] as const) {
  test(`after ${signal} the run ends despite a stalled download, and resume finishes it`, async () => {
    test.skip(process.platform === "win32" && signal === "SIGINT", "Windows cannot send Ctrl-C to one child");
    await using home = await tempDir();
    await using site = await serve({ ...ALBUM, "/p/moor/3.jpg": stall });
    const dir = join(home.path, "out");
    const { child, result } = start(home.path, [...PLAIN, site.url()]);
    await expect.poll(() => savedFrom(dir, site).catch(() => []), { timeout: 20_000 }).toEqual(paths("moor", 2));

    child.kill(signal);
    expect(await result).toMatchObject({ code });

    Object.assign(site.routes, ALBUM);
    expect(await bowerbird(home.path, "resume", dir)).toMatchObject({ code: 0 });
    expect(await savedFrom(dir, site)).toEqual(paths("moor", 3));
  });
}
