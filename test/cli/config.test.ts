import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/cli/config.ts";
import { bowerbird, scratch } from "./bowerbird.ts";
import { album, serve } from "./site.ts";

function configFile(content: string | Buffer): string {
  const path = join(scratch(), "config.yaml");
  writeFileSync(path, content);
  return path;
}

test("a flag outranks a host's section, which outranks a command's, which outranks the top of the file", async () => {
  const home = scratch();
  const site = await serve(await album());
  const config = `
    dir: top
    render: never
    frequency: 0
    quiet: yes
    user-agent: top
    header: { X-From: top }
    crawl:
      dir: section
      header: "X-From: section"
    hosts:
      127.0.0.1:
        user-agent: host
        header:
          - X-From: host`;
  writeFileSync(join(home, ".bowerbird.yaml"), config);

  const outcome = await bowerbird(home, `${site.url}/album/`, "--user-agent", "flag");

  expect(outcome).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(site.requests.find(({ url }) => url === "/album/")?.headers).toMatchObject({
    "user-agent": "flag",
    "x-from": "host",
  });
  expect([existsSync(join(home, "section")), existsSync(join(home, "top"))]).toEqual([true, false]);
});

test("the example config file is valid", async () => {
  expect(await loadConfig(join(import.meta.dirname, "../../seeds/config.yaml"))).toMatchObject({
    shared: { dir: join(homedir(), "Pictures/bowerbird"), minWidth: 800 },
    commands: { crawl: { timelimit: 1800 } },
    hosts: { "example.com": { frequency: 2 } },
  });
});

test("keys are spelled like flags, and paths start from the file's folder", async () => {
  const path = configFile("no-sandbox: true\nwidth: 010\nmaxVisits: 3\ndir: 2024\ndepth:\nbrowser: chromium\n");
  expect((await loadConfig(path)).shared).toEqual({
    sandbox: false,
    minWidth: 10,
    maxVisits: 3,
    dir: join(dirname(path), "2024"),
    browser: "chromium",
  });
});

test("a file from Windows PowerShell, and an empty one, are read", async () => {
  expect((await loadConfig(configFile(Buffer.from("\ufeffdepth: 2\r\n", "utf16le")))).shared).toEqual({ depth: 2 });
  expect((await loadConfig(configFile("# nothing yet\n"))).shared).toEqual({});
});

test.for([
  ["max-vists: 3", "Did you mean max-visits?"],
  ["crawl:\n  depth: far", 'depth takes a whole number such as 10, not "far".'],
  ["crawl: 3", "crawl must hold settings"],
  ["- depth", "must hold settings"],
  ["example.com:\n  frequency: 1", 'Put it below a line that says "hosts:".'],
  ["hosts:\n  example.com:\n    depth: 1", "cannot be set for the host example.com"],
  ["width: 1\nmin-width: 2", "min-width is set twice"],
  ['depth: 1\nexclude: "\\.webp$"', "line 2: Invalid escape sequence \\.. Put 'single quotes'"],
  ["exclude: *.webp", "Put 'single quotes'"],
  ["header: Authorization: hunter2", "line 1"],
  ["header: hunter2", 'header takes "Name: value"'],
] as const)("%j is refused with its file, cause and remedy", async ([content, message]) => {
  const path = configFile(content);
  const error = String(await loadConfig(path).catch((error: unknown) => error));
  expect(error).toContain(`UsageError: ${path}`);
  expect(error).toContain(message);
  expect(error).not.toMatch(/hunter2|\n/);
});
