import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { ZipFile } from "node:zlib";
import { parse } from "csv-parse/sync";
import { DomUtils, parseDocument } from "htmlparser2";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exportLines, exportTo } from "../../dist/index.js";
import { ALBUM, type Album, crawledAlbum, HOSTILE } from "../support/album.ts";
import { bowerbird, jsonLines } from "../support/cli.ts";
import { filesIn, savedFrom, sha256, tempDir } from "../support/folder.ts";
import { page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { trial } from "../support/trial.ts";

let album: Album;
let home: Awaited<ReturnType<typeof tempDir>>;
beforeAll(async () => void ([album, home] = await Promise.all([crawledAlbum(), tempDir()])));
afterAll(() => Promise.all([album[Symbol.asyncDispose](), home.remove()]));

const run = (...args: string[]) => bowerbird(home.path, "export", ...album.where, ...args);
const at = (...parts: string[]) => join(home.path, ...parts);
const servedAt = (bytes: Uint8Array) => album.site.served.get(sha256(bytes));
const lacks = (program: string, flag: string) => spawnSync(program, [flag]).status !== 0;
const printable = HOSTILE.replace("\u001b", " ");

test("jsonl has every fate and the caption, and the size and type options select", async () => {
  const { stdout } = await run();
  expect(stdout).not.toContain("\u001b");
  const all = jsonLines(stdout);
  expect(new Set(all.map(({ status }) => status))).toEqual(new Set(["saved", "duplicate", "skipped", "failed"]));
  expect(all).toContainEqual(expect.objectContaining({ alt: "A heron", caption: "Heron at dawn", licence: null }));
  const chosen = jsonLines((await run("--aspect", "portrait", "--types", "png")).stdout);
  expect(chosen.map(({ url }) => url)).toEqual([album.site.url("/p/tall.png")]);
});

test("csv has the same records, and no cell is a formula with either separator", async () => {
  const { stdout } = await run("--format", "csv");
  const rows = parse<Record<string, string>>(stdout, { columns: true });
  const records = await album.records();
  expect(Object.keys(rows[0]!)).toEqual(Object.keys(records[0]!));
  expect(rows.map(({ url }) => url)).toEqual(records.map(({ url }) => url));
  expect(rows[0]!.alt).toBe(`'${printable.replace(";", ";'")}`);
  expect(stdout).not.toMatch(/(^|[,;])"?[=+@]/m);
});

test("urls lists the saved pictures in page order, and fusker ranges fetch the same pictures again", async () => {
  const urls = await Array.fromAsync(exportLines({ ...album.place, format: "urls" }));
  expect(urls).toEqual(ALBUM.map((path) => album.site.url(path)));
  await run("--format", "fusker", "-o", "ranges.txt");
  expect(await readFile(at("ranges.txt"), "utf8")).toContain(`${album.site.url("/p/img[08-10].jpg")}\n`);
  await bowerbird(home.path, "-f", "0", "--render", "never", "-o", "again", "ranges.txt");
  expect(await savedFrom(at("again"), album.site)).toEqual(ALBUM.toSorted());
});

test.skipIf(lacks("wget", "--version"))("wget fetches the same pictures from urls", async () => {
  await exportTo({ ...album.place, format: "urls", out: at("urls.txt") });
  await promisify(execFile)("wget", ["--no-proxy", "-q", "-P", at("wget"), "-i", at("urls.txt")]);
  expect(await savedFrom(at("wget"), album.site)).toEqual(ALBUM.toSorted());
});

test.skipIf(lacks("exiftool", "-ver"))("ExifTool finds every sidecar valid, and reads its words", async () => {
  await exportTo({ ...album.place, format: "xmp", out: at("sidecars") });
  const { stdout } = spawnSync("exiftool", ["-json", "-validate", "-XMP:all", "-ext", "xmp", "-r", at("sidecars")]);
  const read = JSON.parse(String(stdout)) as { Validate: string }[];
  expect(read.map(({ Validate }) => Validate)).toEqual(ALBUM.map(() => "OK"));
  expect(read).toContainEqual(expect.objectContaining({ Title: "Un étang", Description: "Heron at dawn" }));
});

test("webdataset shards are read by tar, and their metadata by a Parquet reader", async () => {
  await exportTo({ ...album.place, format: "webdataset", out: at("shards"), shardSize: 4 });
  expect((await readdir(at("shards"))).sort()).toEqual(["00000.parquet", "00000.tar", "00001.parquet", "00001.tar"]);
  const tar = (...args: string[]) => spawnSync("tar", args, { cwd: at("shards") }).stdout;
  expect(String(tar("-tf", "00001.tar")).trim().split(/\s+/)).toEqual(
    ["000010", "000011"].flatMap((key) => [`${key}.jpg`, `${key}.json`, `${key}.txt`]),
  );
  expect(servedAt(tar("-xOf", "00000.tar", "000001.jpg"))).toBe("/p/img09.jpg");
  expect(String(tar("-xOf", "00000.tar", "000001.txt"))).toBe("Heron at dawn");
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(at("shards", "00000.parquet")) });
  expect(rows[1]).toEqual(JSON.parse(String(tar("-xOf", "00000.tar", "000001.json"))));
  expect(rows[1]).toMatchObject({ key: "000001", status: "success", original_width: 1200 });
});

test("imagefolder's metadata names each of its files", async () => {
  await exportTo({ ...album.place, format: "imagefolder", out: at("set") });
  const rows = jsonLines(await readFile(at("set/train/metadata.jsonl"), "utf8"));
  const files = await Promise.all(rows.map((row) => readFile(at("set/train", String(row.file_name)))));
  expect(files.map(servedAt)).toEqual(ALBUM);
  expect(rows[1]).toMatchObject({ caption: "Heron at dawn", credit: "" });
});

test("cbz holds the pictures in page order, page 2 before page 10", async () => {
  expect((await run("--format", "cbz", "-o", "book.cbz")).stdout).toContain("Wrote 6 pictures");
  const zip = await ZipFile.open(at("book.cbz"));
  const names = [...zip.keys()].sort();
  const contents = await Promise.all(names.map(async (name) => (await zip.get(name)).content()));
  await zip.close();
  expect(contents.slice(0, -1).map(servedAt)).toEqual(ALBUM);
  expect(String(contents.at(-1))).toContain("<PageCount>6</PageCount>");
});

test("the licence and the credit that a page states go out with its pictures", async () => {
  const licence = "https://creativecommons.org/licenses/by/4.0/";
  const data = { "@type": "ImageObject", contentUrl: "/oak.jpg", license: licence, creditText: "A. Forester" };
  await using own = await trial({
    "/": page(`<img src="/oak.jpg"><script type="application/ld+json">${JSON.stringify(data)}</script>`),
    "/oak.jpg": photo("oak"),
  });
  await own.crawl();
  const stated = { licence, credit: "A. Forester" };
  expect(await own.record("/oak.jpg")).toMatchObject(stated);
  await exportTo({ ...own.place, format: "imagefolder", out: at("credited") });
  expect(jsonLines(await readFile(at("credited/train/metadata.jsonl"), "utf8"))).toMatchObject([stated]);
  await exportTo({ ...own.place, format: "xmp" });
  const sidecar = await readFile(join(own.dir, `${(await own.record("/oak.jpg"))!.path}.xmp`), "utf8");
  expect(sidecar).toContain(`<xmpRights:WebStatement>${licence}<`);
});

test("--convert jpeg converts copies only, and passes a JPEG through", async () => {
  const before = await filesIn(album.dir);
  await exportTo({ ...album.place, format: "files", out: at("copies"), convert: "jpeg" });
  const copies = await filesIn(at("copies"));
  const [converted, ...others] = copies.filter((copy) => !album.site.served.has(copy.sha256));
  expect([copies.length, others, converted!.path]).toEqual([6, [], expect.stringMatching(/tall\.jpg$/)]);
  expect(await sharp(at("copies", converted!.path)).metadata()).toMatchObject({ format: "jpeg", height: 450 });
  expect(await filesIn(album.dir)).toEqual(before);
});

test("xmp sidecars keep hostile text as text, spare an existing one, and skip a deleted picture", async () => {
  await using own = await crawledAlbum();
  const fileOf = async (path: string) => join(own.dir, (await own.record(path))!.path!);
  await writeFile(`${await fileOf("/p/two.jpg")}.xmp`, "my edits");
  await rm(await fileOf("/p/ten.jpg"));
  const { stdout, stderr } = await bowerbird(home.path, "export", ...own.where, "--format", "xmp");
  expect(stdout).toMatch(/Wrote 4 sidecars.*left out 2/);
  expect(stderr).toMatch(/two.jpg.xmp exists already[^]*ten.jpg is no longer/);
  expect(await readFile(`${await fileOf("/p/two.jpg")}.xmp`, "utf8")).toBe("my edits");

  const xml = parseDocument(await readFile(`${await fileOf("/p/img08.jpg")}.xmp`, "utf8"), { xmlMode: true });
  const text = (name: string) => DomUtils.textContent(DomUtils.getElementsByTagName(name, xml));
  expect([text("dc:description"), text("dc:source")]).toEqual([printable, own.site.url()]);
});

test.for([
  [["--format", "cbz", "-o", "mine.txt"], /exists already.*--out/],
  [["--format", "csv", "-o", "mine.txt"], /exists already.*--out/],
  [["--format", "html", "-o", "mine.txt"], /not an empty folder/],
  [["--format", "files", "-o", "."], /not an empty folder/],
  [["--format", "files", "-o", "mine.txt/below"], /Cannot export to.*--out/],
  [["--format", "cbz"], /--out pictures.cbz/],
  [["--format", "urls", "--convert", "jpeg"], /no pictures to convert/],
  [["--format", "cbz", "-o", "none", "--min-width", "9000"], /that match. Loosen/],
  [["--format", "html", "-o", "none", "--min-width", "9000"], /that match. Loosen/],
] as const)("export %j is refused in one line, and changes nothing", async ([args, message]) => {
  await writeFile(at("mine.txt"), "mine");
  const { code, stderr } = await run(...args);
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
  expect([await readFile(at("mine.txt"), "utf8"), existsSync(at("none"))]).toEqual(["mine", false]);
});

test("an export that is stopped leaves nothing behind", async () => {
  const stopped = exportTo({ ...album.place, format: "webdataset", out: at("stopped"), signal: AbortSignal.abort() });
  await expect(stopped).rejects.toThrow(/abort/);
  expect(existsSync(at("stopped"))).toBe(false);
});
