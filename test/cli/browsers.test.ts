import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findBrowsers } from "../../src/browser/find.ts";
import { bowerbird, scratch } from "./bowerbird.ts";
import { photo, serve } from "./site.ts";

const posix = test.skipIf(process.platform === "win32");

function program(folder: string, name: string, script = ""): string {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(folder, name);
}

posix("browsers come best first, each once; a named one stands alone", async () => {
  const bin = scratch();
  const edge = program(bin, "microsoft-edge");
  const chromium = program(bin, "chromium");
  const shell = program(bin, "chromium-headless-shell");
  symlinkSync(chromium, join(bin, "chromium-browser"));
  mkdirSync(join(bin, "chrome"));
  vi.stubEnv("PATH", bin);
  onTestFinished(() => void vi.unstubAllEnvs());

  expect((await findBrowsers()).filter(({ path }) => path.startsWith(bin))).toEqual([
    { path: shell, headlessShell: true },
    { path: chromium, headlessShell: false },
    { path: edge, headlessShell: false },
  ]);
  expect(await findBrowsers("microsoft-edge")).toEqual([{ path: edge, headlessShell: false }]);
});

test("doctor proves the set-up with a trial crawl", async () => {
  const { code, stdout } = await bowerbird(scratch(), "doctor");
  expect(stdout).toMatch(/^ok +Trial crawl/m);
  expect(code).toBe(0);
});

test("doctor says how to mend a missing browser", async () => {
  const { code, stdout } = await bowerbird(scratch(), "doctor", "--browser", "no-such-browser");
  expect(stdout).toMatch(/^PROBLEM +Browser .*no-such-browser\. Give --browser/m);
  expect(code).toBe(2);
});

posix("login stores a private profile that signs a crawl in", async () => {
  const home = scratch();
  const [installed] = await findBrowsers();
  // Tests have no screen, and no user: the page signs in and closes by itself.
  const flags = "--headless --blink-settings=allowScriptsToCloseWindows=true";
  const browser = program(home, "browser", `exec '${installed?.path}' ${flags} "$@"`);
  const site = await serve({
    "/sign-in": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "set-cookie": "session=hunter2; HttpOnly" })
        .end('<script>localStorage.token = "abc"; close()</script>'),
    "/private": ({ headers }, response) =>
      response
        .writeHead(headers.cookie === "session=hunter2" ? 200 : 401, { "content-type": "text/html" })
        .end('<img src="/a.jpg">'),
    "/a.jpg": await photo(),
  });

  const login = await bowerbird(
    home,
    "login",
    `${site.url}/sign-in`,
    "--browser",
    browser,
    "--profile",
    "keys/me.json",
  );

  expect(login).toMatchObject({ code: 0, stdout: expect.stringContaining("Stored 1 cookie") });
  expect(login.stdout + login.stderr).not.toContain("hunter2");
  expect(readdirSync(join(home, "keys"))).toEqual(["me.json"]);
  expect(statSync(join(home, "keys/me.json")).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(home, "keys/me.json"), "utf8")).toContain('{"name":"token","value":"abc"}');
  const crawl = await bowerbird(home, `${site.url}/private`, "--profile", "keys/me.json", "--render", "never");
  expect(crawl.stdout).toContain("Saved 1 picture");
});

posix("login goes through --proxy, and shows no password", async () => {
  const home = scratch();
  const [installed] = await findBrowsers();
  const flags = "--headless --blink-settings=allowScriptsToCloseWindows=true";
  const browser = program(home, "browser", `exec '${installed?.path}' ${flags} "$@"`);
  const site = await serve({});
  const proxy = await serve({
    [`${site.url}/`]: ({ headers }, response) =>
      headers["proxy-authorization"] === `Basic ${btoa("ann:hunter2")}`
        ? response.writeHead(200, { "content-type": "text/html", "set-cookie": "a=b" }).end("<script>close()</script>")
        : response.writeHead(407, { "proxy-authenticate": "Basic" }).end(),
  });
  const address = proxy.url.replace("//", "//ann:hunter2@");

  const login = await bowerbird(home, "login", site.url, "--browser", browser, "--proxy", address);

  expect(login).toMatchObject({ code: 0, stdout: expect.stringContaining("Stored 1 cookie") });
  expect(login.stdout + login.stderr).not.toContain("hunter2");
  expect(site.requests).toEqual([]);
});

test("login never overwrites a file that is not a profile", async () => {
  const home = scratch();
  writeFileSync(join(home, "notes.txt"), "mine");
  const { code, stderr } = await bowerbird(home, "login", (await serve({})).url, "--profile", "notes.txt");
  expect(stderr).toContain("is not a stored sign-in");
  expect([code, readFileSync(join(home, "notes.txt"), "utf8")]).toEqual([2, "mine"]);
});
