import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, bowerbird, scratch, start } from "./bowerbird.ts";
import { serve } from "./site.ts";

test("--help lists the commands without loading the crawler", async () => {
  const spy = `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const program = [process.execPath, "--import", `data:text/javascript,${encodeURIComponent(spy)}`, BIN];
  const { code, stdout, stderr } = await start(scratch(), ["--help"], program).outcome;

  expect(code).toBe(0);
  for (const name of ["crawl", "resume", "status", "export", "login", "doctor"])
    expect(stdout).toContain(`\n  ${name}`);
  expect(new Set(stderr.match(/(?<=node_modules\/)[^/]+/g))).toEqual(new Set(["commander"]));
  expect(stderr).not.toContain("dist/index.js");
});

test("with no arguments it shows help and exits 2", async () => {
  expect(await bowerbird(scratch())).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
});

test.for([
  ["URL --min-widht 5", "Unknown option '--min-widht'. Did you mean --min-width?"],
  ["URL --headr=Cookie:hunter2", "Unknown option '--headr'. Did you mean --header?"],
  ["URL -m ten", '--max-visits takes a whole number such as 10, not "ten".'],
  ["URL --dir --quiet", "--dir needs a value, but is followed by --quiet."],
  ["URL --min-width 900 --max-width 100", "no picture could pass"],
  ["URL --config absent.yaml", "absent.yaml does not exist. Check the path"],
  ["URL --logfile file/log", "Choose another --logfile."],
  ["URL --dir file/pictures", "--dir"],
  ["URL ftp://ann:hunter2@localhost/", "is not a web address"],
  ["staus photos", "Did you mean bowerbird status?"],
  ["status photos", "photos"],
  ["export photos --format xml", "--format takes jsonl, csv, urls"],
] as const)("%s exits 2 with one line, before anything is fetched", async ([line, message]) => {
  const home = scratch();
  writeFileSync(join(home, "file"), "");
  const site = await serve({});

  const { code, stdout, stderr } = await bowerbird(home, ...line.replace("URL", site.url).split(" "));

  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^bowerbird: .*\n$/);
  expect(stderr).not.toContain("hunter2");
  expect({ code, stdout, requests: site.requests.length }).toEqual({ code: 2, stdout: "", requests: 0 });
  expect(readdirSync(home)).toEqual(["file"]);
});
