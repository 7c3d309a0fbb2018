import { execFile, spawnSync } from "node:child_process";
import { mkdir, readdir, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { resume, status } from "../../dist/index.js";
import { noise } from "../mirror/support.ts";
import { copyOf, serveTree } from "../mirror/tree-server.ts";
import { savedFrom, tempDir } from "../support/folder.ts";
import { images, page } from "../support/markup.ts";
import { paths, photos, range } from "../support/photos.ts";
import { serve, stall } from "../support/site.ts";
import { trial } from "../support/trial.ts";

const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");
const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", import.meta.dirname]).status === 0;
const album = (count: number, width?: number) => ({
  "/": page(images(...paths("a", count))),
  ...photos("a", count, width),
});

/** Runs the command on a tmpfs that only it can see, and copies what it left to `home`/copy. */
async function onSmallDisk(home: string, kilobytes: number, args: string[]) {
  await mkdir(join(home, "small"));
  const script = `mount -t tmpfs -o size=${kilobytes}k none small && "$@"; echo $?; cp -a small copy`;
  const command = ["-rm", "sh", "-c", script, "sh", process.execPath, MAIN, ...args];
  const { stdout } = await promisify(execFile)("unshare", command, {
    cwd: home,
    env: { ...process.env, HOME: home },
  });
  return { code: stdout.trim().split("\n").at(-1), stdout, copy: join(home, "copy") };
}

test.runIf(canMount).each([450, 1200])("a crawl that fills a disk of %i kB stops, and can be resumed", async (size) => {
  await using home = await tempDir();
  await using site = await serve(album(24, 900));

  const { code, stdout, copy } = await onSmallDisk(home.path, size, [site.url(), "-o", "small", "--render", "never"]);

  expect(stdout).toContain("Stopped because the disk is full");
  expect(code).toBe("1");
  expect(paths("a", 24)).toEqual(expect.arrayContaining(await savedFrom(copy, site)));
  expect(await resume({ dir: copy })).toMatchObject({ ended: "finished", ok: true });
  expect(await savedFrom(copy, site)).toEqual(paths("a", 24).sort());
});

test.runIf(canMount)("a mirror that fills the disk stops, and can be resumed", async () => {
  await using home = await tempDir();
  const files = Object.fromEntries(range(8).map((n) => [`${n}.bin`, noise(n, 300_000)]));
  await using tree = await serveTree(files);

  const { code, stdout, copy } = await onSmallDisk(home.path, 1200, ["mirror", "small", `${tree.origin}/`]);

  expect(stdout).toContain("Stopped because the disk is full");
  expect(code).toBe("1");
  expect(await resume({ dir: copy })).toMatchObject({ ended: "finished", ok: true });
  const held = copyOf(copy, tree.host);
  expect(Object.keys(held).sort()).toEqual(Object.keys(files));
  expect(Object.keys(files).filter((name) => held[name] !== files[name]!.toString("latin1"))).toEqual([]);
});

test("a second writer is told who holds the collection, and a reader is let in", async () => {
  const asked = Promise.withResolvers<void>();
  await using first = await trial({ "/": () => (asked.resolve(), stall()) });
  const stop = new AbortController();
  const running = first.crawl({ signal: stop.signal });
  await asked.promise;

  await expect(first.crawl()).rejects.toThrow(`being written by process ${process.pid}`);
  expect(await status(first.dir)).toMatchObject({ running: true });
  stop.abort();
  await running;
});

test("a collection of a newer version is refused untouched", async () => {
  await using run = await trial(album(1));
  await run.crawl();
  const catalog = join(run.dir, ".bowerbird/catalog.sqlite");
  {
    using db = new DatabaseSync(catalog);
    db.exec("pragma user_version = 999");
  }
  const before = await readFile(catalog);

  await expect(run.crawl()).rejects.toThrow("newer bowerbird");
  await expect(status(run.dir)).rejects.toThrow("newer bowerbird");
  expect(before.equals(await readFile(catalog))).toBe(true);
});

test("a collection that was moved goes on in its new place", async () => {
  await using run = await trial(album(4));
  const [before, after] = [join(run.dir, "before"), join(run.dir, "after")];
  await run.crawl({ dir: before, imageCount: 2 });
  await rename(before, after);

  expect(await resume({ dir: after, imageCount: 0 })).toMatchObject({ saved: 2, ok: true });
  expect(await savedFrom(after, run.site)).toEqual(paths("a", 4));
  expect(await readdir(run.dir)).toEqual(["after"]);
});
