import { afterAll, beforeAll, expect, test } from "vitest";
import { why } from "../../dist/index.js";
import { type Album, crawledAlbum } from "../support/album.ts";
import { IS_ON_CLUSTER } from "../support/back-end.ts";
import { bowerbird } from "../support/cli.ts";
import { images, page } from "../support/markup.ts";
import { paths, photo, photos } from "../support/photos.ts";
import { trial } from "../support/trial.ts";

const GO_ON = IS_ON_CLUSTER ? "command again" : "bowerbird resume";

let album: Album;
beforeAll(async () => void (album = await crawledAlbum()));
afterAll(() => album[Symbol.asyncDispose]());

const told = async (path: string) => (await bowerbird(album.dir, "why", ...album.where, album.site.url(path))).stdout;
const story = async (path: string) => (await why(album.place, album.site.url(path))).stories[0];

test("a skipped image is told with its size, the rule, and the flag that would take it", async () => {
  const text = await told("/p/narrow.jpg");
  expect(text).toContain("150×100, and the minimum width is 200");
  expect(text).toContain("--min-width 150");
  expect(text).toContain(`from the target ${album.site.url()}`);
});

test("a saved image names its file and the versions that it beat, and a thumbnail names the winner", async () => {
  const { path } = (await album.record("/p/img09.jpg"))!;
  expect(await told("/p/img09.jpg")).toMatch(/was saved as .*1200×800 jpeg[^]*small\/heron.jpg\n.*lesser version/);
  expect(await story("/small/heron.jpg")).toMatchObject({ status: "duplicate", path });
  expect((await why(album.place, path!)).url).toBe(album.site.url("/p/img09.jpg"));
});

test("a failure gives the server's answer and the way to try again", async () => {
  expect(await told("/p/broken.jpg")).toMatch(new RegExp(`failed: .*500[^]*${GO_ON}`));
});

test("a link that was not followed gives its rule and its trail", async () => {
  expect(await story("/page/2/notes")).toMatchObject({
    status: "left-out",
    ruling: { detail: "at depth 2, and the limit is 1", flag: "--depth 2" },
    trail: ["/", "/old", "/page/2/notes"].map((path) => ({ url: album.site.url(path) })),
  });
  expect(await told("/private/diary")).toMatch(/not followed: .*it matches private/);
});

test("a page counts its pictures by fate, also when it was reached by a redirect", async () => {
  expect(await told("/#top")).toMatch(/read without the browser[^]*4 kept[^]*1 skipped: smaller/);
  expect(await story("/page/2")).toMatchObject({
    status: "read",
    trail: [{ by: "seed" }, { by: "link" }, { by: "redirect" }],
    pictures: [{ status: "kept", count: 1 }],
  });
});

test("an unknown URL exits 1 with the nearest known ones, and nonsense exits 2", async () => {
  const unknown = await bowerbird(album.dir, "why", ...album.where, album.site.url("/x/narrow.jpg"), "--json");
  expect([unknown.code, JSON.parse(unknown.stdout).nearest[0]]).toEqual([1, album.site.url("/p/narrow.jpg")]);
  const nonsense = await bowerbird(album.dir, "why", ...album.where, "heron");
  expect(nonsense).toMatchObject({ code: 2, stderr: expect.stringMatching(/^bowerbird: .*neither a URL.*\n$/) });
});

test("a picture that a limit cut off is still in the queue", async () => {
  await using run = await trial({ "/": page(images(...paths("moor", 4))), ...photos("moor", 4) });
  await run.crawl({ imageCount: 1 });
  const { url } = (await run.records()).find(({ status }) => status === "pending")!;
  expect((await bowerbird(run.dir, "why", ...run.where, url)).stdout).toMatch(
    new RegExp(`still in the queue[^]*${GO_ON}`),
  );
});

test("the flag that why names fetches just what the old filter skipped", async () => {
  await using run = await trial({
    "/": page(images("/wide.jpg", "/narrow.jpg")),
    "/wide.jpg": () => photo("wide", 600),
    "/narrow.jpg": () => photo("narrow", 150),
  });
  await run.crawl({ minWidth: 200 });
  const { flag } = (await why(run.place, run.site.url("/narrow.jpg"))).stories[0]!.ruling!;
  await bowerbird(run.dir, "-o", ".", ...run.flags, "--render", "never", ...flag!.split(" "), run.site.url());
  expect(await run.saved()).toEqual(["/narrow.jpg", "/wide.jpg"]);
  expect(run.site.hits("/wide.jpg")).toBe(1);
});
