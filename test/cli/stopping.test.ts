import { expect, test } from "vitest";
import { bowerbird, jsonLines, scratch, start } from "./bowerbird.ts";
import { album, serve } from "./site.ts";

const PLAIN = ["--render", "never", "-f", "0", "-o", "out"];

test.skipIf(process.platform === "win32")("SIGTERM exits 130; status shows the rest, and resume does it", async () => {
  const home = scratch();
  const whole = await album();
  const pages = { ...whole, "/b.jpg": () => undefined };
  const site = await serve(pages);
  const { child, outcome } = start(home, [`${site.url}/album/`, ...PLAIN]);
  await expect.poll(() => site.requests.map(({ url }) => url), { timeout: 20_000 }).toContain("/b.jpg");

  child.kill("SIGTERM");

  expect(await outcome).toMatchObject({
    code: 130,
    stdout: expect.stringMatching(/Interrupted\. .*bowerbird resume /),
  });
  expect((await bowerbird(home, "status", "out")).stdout).toMatch(/unfinished[^]*To go on: bowerbird resume/);

  Object.assign(pages, whole);
  expect(await bowerbird(home, "resume", "out", "--retries", "0")).toMatchObject({ code: 0 });
  const [status, exported] = await Promise.all([
    bowerbird(home, "status", "out", "--json"),
    bowerbird(home, "export", "out", "--format", "jsonl"),
  ]);
  expect(JSON.parse(status.stdout)).toMatchObject({ files: 3, running: false, jobs: [{ finished: true }] });
  expect(jsonLines(exported.stdout).map((record) => record.status)).toEqual(["saved", "saved", "saved"]);
});

test("a limit is a success that says how to go on", async () => {
  const site = await serve(await album());
  const { code, stdout } = await bowerbird(scratch(), "crawl", ...PLAIN, "-m", "1", `${site.url}/album/`);
  expect(code).toBe(0);
  expect(stdout).toContain("Stopped at --max-visits. To go on with 1 URL: bowerbird resume ");
});

test("a reader that goes away ends the run, and an export, without an error", async () => {
  const home = scratch();
  const site = await serve({ ...(await album()), "/stalled": () => undefined });
  await bowerbird(home, `${site.url}/album/`, ...PLAIN);
  const unread = (...args: string[]) => {
    const { child, outcome } = start(home, args);
    child.stdout.destroy();
    return outcome;
  };

  expect(await unread("export", "out")).toMatchObject({ code: 0, stderr: "" });
  expect(await unread(`${site.url}/stalled`, ...PLAIN, "--json", "-q")).toMatchObject({ code: 130, stderr: "" });
});
