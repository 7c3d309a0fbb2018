import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { findBrowsers } from "../../dist/index.js";
import { start } from "../support/cli.ts";
import { tempDir } from "../support/folder.ts";
import { links, scripted } from "../support/markup.ts";
import { paths, photos, range } from "../support/photos.ts";
import { IN_BROWSER, trial } from "../support/trial.ts";
import { descendantsOf, isBrowser, isRenderer, survivorsOf } from "./processes.ts";

const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");
const SOON = { timeout: 30_000, interval: 100 };
/** The promise is two seconds. The rest is for a busy machine. */
const STOP_MS = 4000;
const SPINNER = { "/": scripted("spin", `fetch("/spinning").then(() => { for (;;); });`), "/spinning": "" };

describe.skipIf(process.platform !== "linux")("the browser's processes", IN_BROWSER, () => {
  test.for([
    ["renderer", "always", isRenderer],
    ["browser", "auto", isBrowser],
  ] as const)("a killed %s is replaced, and its pages lose nothing under %s", async ([, render, isVictim]) => {
    const more = `<button id="more" class="load-more">Load more</button>`;
    const post = (n: number) =>
      scripted("kill", `more.onclick = () => { more.remove(); fetch("/data?${n}").then(() => show(${n})); };`, more);
    await using run = await trial({
      "/": links(...range(4).map((n) => `/${n}`)),
      ...Object.fromEntries(range(4).map((n) => [`/${n}`, post(n)])),
      ...photos("kill", 4),
    });
    await using home = await tempDir();
    const { child, result } = start(home.path, [run.site.url(), "-o", run.dir, "-f", "0", "--render", render]);
    let killed = 0;
    run.site.routes["/data"] = () => {
      if (killed > 0) return "[]";
      for (const { pid } of descendantsOf(child.pid!).filter(isVictim)) killed += Number(process.kill(pid, "SIGKILL"));
      return "[]";
    };

    const { code, stderr } = await result;

    expect(killed).toBeGreaterThan(0);
    expect(stderr).not.toMatch(/cut short|could not show/);
    expect([code, await run.saved()]).toEqual([0, paths("kill", 4)]);
  });

  test("a mirror's listing that loses its tab is shown again", async () => {
    const script = `fetch("/data").then(() => (document.body.innerHTML = '<a href="a.txt">a.txt</a>'))`;
    await using run = await trial({ "/": `<!doctype html><body><script>${script}</script>`, "/a.txt": "a" });
    await using home = await tempDir();
    const { child, result } = start(home.path, ["mirror", run.dir, run.site.url()]);
    let killed = 0;
    run.site.routes["/data"] = () => {
      const victims = killed > 0 ? [] : descendantsOf(child.pid!).filter(isRenderer);
      for (const { pid } of victims) killed += Number(process.kill(pid, "SIGKILL"));
      return "[]";
    };

    expect([(await result).code, killed > 0, run.site.hits("/a.txt")]).toEqual([0, true, 1]);
  });

  test.for(["SIGKILL", "SIGINT"] as const)("none outlives %s, though a page spins", async (signal) => {
    await using run = await trial(SPINNER);
    await using home = await tempDir();
    const { child, result } = start(home.path, [run.site.url(), "-o", run.dir]);
    await vi.waitUntil(() => run.site.hits("/spinning"), SOON);
    await sleep(300);
    const browser = descendantsOf(child.pid!);
    expect(browser.some(isRenderer)).toBe(true);

    child.kill(signal);

    await result;
    await vi.waitFor(() => expect(survivorsOf(browser)).toEqual([]), SOON);
  });

  test("an idle tab is closed, whatever its page still does", async () => {
    const busy = `new Worker(URL.createObjectURL(new Blob(["postMessage(1); for (;;);"]))).onmessage = () => fetch("/busy");`;
    await using run = await trial({ "/": scripted("idle", busy, links("/later")), "/busy": "" });
    await using home = await tempDir();
    const { child, result } = start(home.path, [run.site.url(), "-o", run.dir, "-f", "50", "--render", "always"]);
    await vi.waitUntil(() => run.site.hits("/busy"), SOON);
    const renderers = descendantsOf(child.pid!).filter(isRenderer);

    await vi.waitFor(() => expect(survivorsOf(renderers).length).toBeLessThan(renderers.length), SOON);

    expect(child.exitCode).toBeNull();
    child.kill("SIGINT");
    await result;
  });

  test("a sandbox that cannot start is a usage error with a remedy", async () => {
    await using run = await trial(SPINNER);
    await using home = await tempDir();
    const browser = join(home.path, "browser");
    await writeFile(browser, "#!/bin/sh\necho 'No usable sandbox!' >&2\nexit 1\n", { mode: 0o755 });
    // Root is never sandboxed, so the command is told that it is someone else.
    const env = { ...process.env, HOME: home.path };
    const args = [
      "--import",
      "data:text/javascript,process.getuid=()=>1000",
      MAIN,
      run.site.url(),
      "--browser",
      browser,
    ];
    await expect(promisify(execFile)(process.execPath, args, { cwd: home.path, env })).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining("pass --no-sandbox"),
    });
  });

  test("abort does not wait for a page that spins", async () => {
    await using run = await trial(SPINNER);
    const stop = new AbortController();
    const report = run.crawl({ render: "auto", signal: stop.signal });
    await vi.waitUntil(() => run.site.hits("/spinning"), SOON);
    await sleep(300);
    stop.abort();
    expect(await Promise.race([report, sleep(STOP_MS)])).toMatchObject({ ended: "interrupted", pending: 1 });
  });

  test("abort does not wait for a browser that is slow to start, which ends once it has", async () => {
    await using run = await trial(SPINNER);
    await using home = await tempDir();
    const browser = join(home.path, "slow-browser");
    await writeFile(browser, `#!/bin/sh\nsleep 5\nexec '${(await findBrowsers())[0]?.path}' "$@"\n`, { mode: 0o755 });
    const stop = new AbortController();
    const report = run.crawl({ render: "auto", browser, signal: stop.signal });
    const starting = () => descendantsOf(process.pid).find(({ command }) => command.includes(browser));
    const { pid } = await vi.waitUntil(starting, SOON);
    stop.abort();
    expect(await Promise.race([report, sleep(STOP_MS)])).toMatchObject({ ended: "interrupted", pending: 1 });
    await vi.waitUntil(() => descendantsOf(process.pid).every((each) => each.pid !== pid), SOON);
  });
});
