import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, bowerbird, jsonLines, scratch, start } from "./bowerbird.ts";
import { album, photo, serve } from "./site.ts";

const PLAIN = ["--render", "never", "-f", "0", "-o", "out"];

test("in a pipe, the scope comes first, then plain lines; the summary is the result", async () => {
  const home = scratch();
  const site = await serve(await album());
  const args = [`${site.url}/album/`, ...PLAIN, "--width", "300", "--timestamps", "--logfile", "logs/run.log"];

  const { code, stdout, stderr } = await bowerbird(home, ...args);

  expect(code).toBe(0);
  expect(stderr).toMatch(/^\d{4}-\S+Z Scope of http:\S+\/album\/: \w/);
  expect(stderr).toMatch(/saved \S+a\.jpg \(400×300, /);
  expect(stderr).not.toMatch(/\x1b|skipped/);
  expect(stdout).toMatch(/^Saved 2 pictures \(.*\) from 2 pages in /);
  expect(stdout).toContain(`to ${join(home, "out")}\n`);
  expect(stdout).toMatch(/Skipped:\n +1 {2}smaller than the size filter \(--min-width/);
  expect(stdout).toMatch(/Links left out:\n +1 {2}outside the scope \(--scope host/);
  expect(readFileSync(join(home, "logs/run.log"), "utf8")).toMatch(/saved \S+b\.jpg[^]*Saved 2 pictures/);
  expect(readFileSync(join(home, "out/.bowerbird/bowerbird.log"), "utf8")).toMatch(/skipped \S+small\.jpg/);
});

test("--json prints only events, for seeds read from standard input", async () => {
  const site = await serve(await album());
  const { child, outcome } = start(scratch(), ["-", ...PLAIN, "--json", "-q"]);
  child.stdin.end(`${site.url.replace("http://", "")}/album/\n`);

  const { code, stdout, stderr } = await outcome;

  const events = jsonLines(stdout);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(events.at(0)).toMatchObject({ event: "start" });
  expect(events.filter(({ event }) => event === "saved")).toHaveLength(3);
  expect(events.at(-1)).toMatchObject({ event: "done", report: { saved: 3, ok: true } });
});

test("a run that saves nothing says why for each seed, even under --quiet", async () => {
  const site = await serve({ "/small": '<img src="/s.jpg">', "/s.jpg": await photo(), "/bare": "<p>Words" });
  const seeds = ["small", "bare", "gone"].map((path) => `${site.url}/${path}`);

  const { code, stderr } = await bowerbird(scratch(), ...seeds, ...PLAIN, "--min-width", "999", "--quiet");

  expect(code).toBe(1);
  expect(stderr).toContain("Saved no pictures");
  expect(stderr).toContain("/small: nothing saved, 1 smaller than the size filter (--min-width");
  expect(stderr).toContain("/bare: nothing saved from 1 page");
  expect(stderr).toContain("/gone: gone from the server");
});

test("neither a page's escape codes nor the user's secrets reach the terminal or a log", async () => {
  const home = scratch();
  const codes = "\x1b[2J\x9b31m\u202e";
  const site = await serve({
    "/": `<img src="/a.jpg" alt="${codes}"><a href="/echo/s3cret-token">Next</a>`,
    "/a.jpg": await photo(),
    "/echo/s3cret-token": (_, response) => response.writeHead(302, { location: "odd:\x9b31m" }).end(),
  });
  const seed = site.url.replace("://", "://ann:hunter2@");

  const run = await bowerbird(home, seed, ...PLAIN, "--header", "X-Api-Key: s3cret-token", "--debug", "--json");
  const exported = await bowerbird(home, "export", "out");

  const shown = run.stdout + run.stderr + readFileSync(join(home, "out/.bowerbird/bowerbird.log"), "utf8");
  expect(shown).toContain("/echo/[hidden]");
  expect(shown).not.toMatch(/hunter2|s3cret-token/);
  expect(shown + exported.stdout).not.toMatch(/[\x1b\x9b\u202e]/);
  expect(exported.stdout).not.toContain("hunter2");
  expect(jsonLines(exported.stdout)).toMatchObject([{ status: "saved", alt: expect.stringContaining("[2J") }]);
});

test.runIf(process.platform === "linux" && existsSync("/usr/bin/script"))("a terminal gets live progress", async () => {
  const pages = await album();
  const site = await serve({ ...pages, "/album/more": () => undefined });
  const command = `stty cols 100 rows 30; '${process.execPath}' '${BIN}' ${site.url}/album/ ${PLAIN.join(" ")} --width 300`;
  const { child, outcome } = start(scratch(), ["-qec", command, "/dev/null"], ["/usr/bin/script"]);
  let screen = "";
  child.stdout.on("data", (text: string) => (screen += text));

  await expect.poll(() => screen, { timeout: 20_000 }).toMatch(/1 page · 1 saved \(.*B\/s/);
  await expect.poll(() => screen).toContain("skipped: 1 too-small");
  child.stdin.write("\x03");

  const { stdout } = await outcome;
  expect(stdout).toContain("Interrupted.");
  expect(stdout).not.toMatch(/saved \S+a\.jpg/);
});

test("with many targets, the summary counts how they fared", async () => {
  const site = await serve({ "/1": '<img src="/a.jpg">', "/2": "<p>Words</p>", "/a.jpg": await photo() });
  const { stdout } = await bowerbird(scratch(), `${site.url}/[1-30]`, "-f", "0", "--render", "never");
  expect(stdout).toContain("Of 30 targets, 1 gave pictures, 1 gave none and 28 failed:");
});
