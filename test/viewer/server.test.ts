import { once } from "node:events";
import { rm, symlink, writeFile } from "node:fs/promises";
import { type IncomingMessage, request, type RequestOptions } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { view, type Viewer } from "../../dist/index.js";
import { bowerbird, start } from "../cli/bowerbird.ts";
import { type Album, crawledAlbum } from "../support/album.ts";
import { sha256, tempDir } from "../support/folder.ts";

let album: Album;
let viewer: Viewer;
beforeAll(async () => {
  album = await crawledAlbum();
  viewer = await view({ ...album.place, port: 0 });
});
afterAll(async () => {
  await viewer.close();
  await album[Symbol.asyncDispose]();
});

/** Unlike fetch, this sends the path and the Host header as they are. */
async function get(path: string, options: RequestOptions = {}) {
  const [response] = (await once(request(viewer.url, { path, ...options }).end(), "response")) as [IncomingMessage];
  return { status: response.statusCode, body: await buffer(response) };
}

const search = async (text: string) =>
  JSON.parse(String((await get(`/api/search?${new URLSearchParams({ text })}`)).body)) as number[];

test("it serves a saved file as it is, and a small copy of it", async () => {
  const [id] = await search("HERON dawn");
  expect(album.site.served.get(sha256((await get(`/file/${id}`)).body))).toBe("/p/img09.jpg");
  expect(await sharp((await get(`/thumbnail/${id}`)).body).metadata()).toMatchObject({ width: 600, height: 400 });
});

test("a search takes wildcards literally, and letters of any alphabet in either case", async () => {
  expect([await search("%"), await search("img_8"), await search("é*")]).toEqual([[], [], []]);
  expect(await search("ÉTANG")).toEqual(await search("heron"));
  expect(await search("/p/img")).toHaveLength(3);
});

test("it answers only to loopback names, only to its own page, and only reads", async () => {
  expect(viewer.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const statusWith = async (options: RequestOptions) => (await get("/api/pulse", options)).status;
  expect(await statusWith({ headers: { host: "localhost:9000" } })).toBe(200);
  expect(await statusWith({ headers: { host: "localhost.example.com" } })).toBe(403);
  expect(await statusWith({ headers: { "sec-fetch-site": "cross-site" } })).toBe(403);
  expect(await statusWith({ method: "POST" })).toBe(405);
});

test("it serves nothing but saved pictures, even through a link in a picture's place", async () => {
  for (const path of ["/.bowerbird/catalog.sqlite", "/file/../../server.js", "/file/999", "/api/constructor", "//"]) {
    expect([path, (await get(path)).status]).toEqual([path, 404]);
  }
  await using outside = await tempDir();
  await writeFile(join(outside.path, "diary.txt"), "private");
  const [id] = await search("tall.png");
  const stored = join(album.dir, (await album.record("/p/tall.png"))!.path!);
  for (const target of [join(outside.path, "diary.txt"), join(album.dir, ".bowerbird/catalog.sqlite")]) {
    await rm(stored);
    await symlink(target, stored);
    expect([(await get(`/file/${id}`)).status, (await get(`/thumbnail/${id}`)).status]).toEqual([404, 404]);
  }
});

test("the command prints its address, serves until Ctrl-C, and then exits 0", async () => {
  const { child, outcome } = start(album.dir, ["view", ...album.where, "--port", "0", "--no-open"]);
  const [address] = (await once(child.stdout, "data")) as [string];
  expect(await (await fetch(`${address.trim()}api/pulse`)).json()).toMatchObject({ files: 6, running: false });
  child.kill("SIGINT");
  expect(await outcome).toEqual({ code: 0, stdout: address, stderr: "" });
});

test("a port that is taken, or a folder with no collection, is refused in one line", async () => {
  const taken = await bowerbird(album.dir, "view", ...album.where, "--no-open", "--port", new URL(viewer.url).port);
  expect(taken).toMatchObject({ code: 2, stderr: expect.stringMatching(/^bowerbird: .*in use.*--port 0.*\n$/) });
  const empty = await bowerbird(album.dir, "view", "nowhere", "--no-open");
  expect(empty).toMatchObject({ code: 2, stderr: expect.stringMatching(/^bowerbird: There is no collection.*\n$/) });
});
