import { readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MirrorPaths } from "../../src/collection/mirror-paths.ts";
import { scratch } from "./support.ts";

const at = (path: string) => new URL(`http://files.example/${path}`);

test.runIf(process.platform === "linux")("names are kept byte for byte", () => {
  const data = realpathSync(scratch());
  const paths = new MirrorPaths(data);
  expect(paths.fileOf(at("a%20b/.e%CC%81%3F:%0A100%"))).toBe(`${data}/files.example/a b/.e\u0301?:\n100%`);
  expect(paths.fileOf(at("caf%E9"))).toEqual(Buffer.from(`${data}/files.example/caf\xe9`, "latin1"));
  expect(paths.fileOf(at("x".repeat(255)))).toBe(`${data}/files.example/${"x".repeat(255)}`);
});

test.for(["CON.txt", "a%3Ab.txt", "a%5C..%5Cb.txt", "%E9.txt"])("%s is altered for Windows", (name) => {
  expect(basename(`${new MirrorPaths(scratch(), "win32").fileOf(at(name))}`)).toMatch(/^\w+~[\da-f]{20}\.txt$/);
});

test("any URLs get files of their own, inside the folder, and find them again", async () => {
  const pieces = [
    "a",
    "A",
    "/",
    "%2F",
    "..%2F",
    "%00",
    "%FF",
    "%FE",
    "?",
    "%3F",
    "é".repeat(130),
    `${"d".repeat(250)}/`.repeat(9),
  ];
  const lists = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 }), { maxLength: 12 });
  const property = fc.property(lists, (list) => {
    const dir = scratch();
    const urls = [...new Set(list.map((path) => at(path).href.replace(/^([^?]*)\?$/, "$1")))];
    const paths = new MirrorPaths(join(dir, "data"));
    for (const url of urls) writeFileSync(paths.fileOf(new URL(url)), url);
    const later = new MirrorPaths(join(dir, "data"));
    expect(urls.map((url) => readFileSync(later.fileOf(new URL(url)), "utf8"))).toEqual(urls);
    expect(readdirSync(dir)).toEqual(["data"]);
    expect(readdirSync(join(dir, "data")).length).toBeLessThan(2);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test("a link in the folder is not followed out of it", () => {
  const [paths, outside] = [new MirrorPaths(scratch()), scratch()];
  symlinkSync(outside, join(`${paths.folderOf(at(""))}`, "out"));
  writeFileSync(paths.fileOf(at("out/x")), "x");
  expect(readdirSync(outside)).toEqual([]);
});

test("markers come and go, and a listed file with a marker's name stays", () => {
  const paths = new MirrorPaths(scratch());
  const urls = ["a", "b", "c".repeat(255)].map(at);
  writeFileSync(paths.fileOf(at("a.download")), "");
  for (const url of urls) paths.mark(url);
  expect(readdirSync(paths.folderOf(at("")))).toEqual([
    "a.download",
    "b.download",
    expect.stringMatching(/^c.*\.download$/),
  ]);
  for (const url of urls) paths.unmark(url);
  expect(readdirSync(paths.folderOf(at("")))).toEqual(["a.download"]);
});
