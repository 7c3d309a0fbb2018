import { mkdir, readdir, readFile, rm, stat, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { mirror, verify } from "../../dist/index.js";
import { MODIFIED } from "../mirror/support.ts";
import { copyOf, serveTree } from "../mirror/tree-server.ts";
import { bowerbird } from "../support/cli.ts";
import { tempDir } from "../support/folder.ts";
import { images, page, thumbnail } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import { trial } from "../support/trial.ts";

async function crawled() {
  const run = await trial({ "/": page(images(...paths("a", 3))), ...photos("a", 3) });
  await run.crawl();
  const [first, second] = (await run.paths()) as [string, string];
  return Object.assign(run, { first, second, at: (path: string) => join(run.dir, path) });
}

test("missing, changed and unknown pictures are reported, and a repair keeps the user's files", async () => {
  await using run = await crawled();
  expect(await verify(run.place)).toMatchObject({ ok: true, checked: 3, missing: [], changed: [], unknown: [] });
  const edited = (await readFile(run.at(run.second))).fill(0, 500, 501).fill(1, 501, 502);
  await rm(run.at(run.first));
  await writeFile(run.at(run.second), edited);
  await writeFile(run.at("notes.txt"), "mine");

  const faults = { missing: [{ path: run.first }], changed: [{ path: run.second }], unknown: ["notes.txt"] };
  expect(await verify(run.place)).toMatchObject({ ok: false, ...faults });
  const { ok, changed } = await verify({ ...run.place, repair: true });

  expect(ok).toBe(true);
  expect(await readFile(run.at(changed[0]!.keptAs!))).toEqual(edited);
  expect(await verify(run.place)).toMatchObject({ ok: true, unknown: [changed[0]!.keptAs, "notes.txt"] });
});

test("a repair changes nothing when the server no longer has the same bytes", async () => {
  await using run = await crawled();
  await writeFile(run.at(run.first), "mine");
  await rm(run.at(run.second));
  Object.assign(run.site.routes, { "/p/a/1.jpg": () => photo("another"), "/p/a/2.jpg": { status: 404 } });

  const { code, stdout } = await bowerbird(run.dir, "verify", "--repair", ...run.where);

  expect(code).toBe(1);
  expect(stdout).toContain(`changed  ${run.first}: not repaired, as the server now has another file there`);
  expect(stdout).toContain(`missing  ${run.second}: not repaired, as the server answered 404`);
  expect(await readFile(run.at(run.first), "utf8")).toBe("mine");
});

test("a repair does not follow a link out of the collection", async () => {
  await using run = await crawled();
  await using outside = await tempDir();
  await rm(dirname(run.at(run.first)), { recursive: true });
  await symlink(outside.path, dirname(run.at(run.first)), "junction");

  expect(await verify({ ...run.place, repair: true })).toMatchObject({ ok: false });
  expect(await readdir(outside.path)).toEqual([]);
});

test("a deleted picture does not come back by itself, nor its thumbnail", async () => {
  await using run = await trial({
    "/": page(thumbnail("/small.jpg", "/large.jpg")),
    "/small.jpg": () => photo("owl", 200),
    "/other-size.jpg": () => photo("owl", 400),
    "/large.jpg": () => photo("owl", 800),
  });
  await run.crawl();
  await rm(join(run.dir, (await run.paths())[0]!));

  expect(await run.crawl()).toMatchObject({ ok: true, saved: 0 });
  await run.goOn();
  expect(await run.paths()).toEqual([]);

  // A new version cannot be compared with a file that has gone, which must not stop the run.
  run.site.routes["/"] = page(images("/other-size.jpg"));
  expect(await run.crawl()).toMatchObject({ ok: true });
  expect(run.site.hits("/large.jpg")).toBe(1);
});

test("mirrored files are checked and repaired alike, with their dates", async () => {
  await using out = await tempDir();
  const files = { "a.txt": "first", "b.txt": "second", "below/c.txt": "third" };
  await using tree = await serveTree(files);
  await mirror({ dir: out.path, seeds: [`${tree.origin}/`] });
  const root = join(out.path, "data", tree.host);
  await rm(join(root, "below"), { recursive: true });
  await writeFile(join(root, "a.txt"), "FIRST");
  await mkdir(join(root, "empty"));

  expect(await verify({ dir: out.path, repair: true })).toMatchObject({
    ok: true,
    checked: 3,
    missing: [{ url: `${tree.origin}/below/c.txt` }],
    changed: [{ url: `${tree.origin}/a.txt` }],
    unknown: [],
  });
  expect(copyOf(out.path, tree.host)).toEqual({ ...files, "a.changed.txt": "FIRST" });
  expect((await stat(join(root, "a.txt"))).mtimeMs).toBe(MODIFIED);
});
