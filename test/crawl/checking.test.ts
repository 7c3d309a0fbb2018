import { stat } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { images, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { typed } from "../support/site.ts";
import { trial, type Options } from "../support/trial.ts";

test("the size filter believes the bytes, not attributes or names", async () => {
  await using run = await trial({
    "/": page(`<img src="/oak-2000x1333.jpg" width="2000"><img src="/elm-90x60.jpg" width="90">`),
    "/oak-2000x1333.jpg": photo("oak", 100),
    "/elm-90x60.jpg": photo("elm", 900),
  });
  const report = await run.crawl({ minWidth: 450 });
  expect(await run.saved()).toEqual(["/elm-90x60.jpg"]);
  expect(report.skipped).toEqual({ "too-small": 1 });
});

test.for<[Options, string[]]>([
  [{}, ["/square.png", "/tall.jpg", "/wide.jpg"]],
  [{ minWidth: 50 }, ["/speck.jpg", "/square.png", "/tall.jpg", "/wide.jpg"]],
  [{ minWidth: 500, minHeight: 500 }, []],
  [{ minWidth: 600, minHeight: 600, either: true }, ["/tall.jpg", "/wide.jpg"]],
  [{ maxWidth: 400 }, ["/square.png", "/tall.jpg"]],
  [{ aspect: "portrait" }, ["/tall.jpg"]],
  [{ types: ["png"] }, ["/square.png"]],
  [{ minBytes: 100_000 }, ["/square.png"]],
  [{ maxBytes: 100_000 }, ["/tall.jpg", "/wide.jpg"]],
])("%j keeps %j", async ([options, expected]) => {
  await using run = await trial({
    "/": page(images("/wide.jpg", "/tall.jpg", "/square.png", "/speck.jpg")),
    "/wide.jpg": photo("wide", 600),
    "/tall.jpg": photo("tall", 300, { height: 600 }),
    "/square.png": photo("square", 400, { height: 400, format: "png" }),
    "/speck.jpg": photo("speck", 60),
  });
  await run.crawl({ ...options, keepFurniture: true });
  expect(await run.saved()).toEqual(expected);
});

test("error pages and cut files are never saved, each for a stated reason, and the run goes on", async () => {
  const whole = await photo("cut", 900);
  await using run = await trial({
    "/": page(images("/honest.jpg", "/lying.jpg", "/cut.jpg", "/oak.jpg")),
    "/honest.jpg": typed("text/html", page("Nothing here")),
    "/lying.jpg": typed("image/jpeg", page("Nothing here")),
    "/cut.jpg": whole.subarray(0, whole.length >> 1),
    "/oak.jpg": photo("oak"),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/oak.jpg"]);
  expect(await run.record("/honest.jpg")).toMatchObject({ reason: "not-an-image", path: null });
  expect(await run.record("/lying.jpg")).toMatchObject({ reason: "not-an-image", path: null });
  expect(await run.record("/cut.jpg")).toMatchObject({ reason: "damaged", path: null });
});

test("the bytes choose the extension, and the server the modification time", async () => {
  const modified = new Date("2019-05-04T12:00:00Z");
  await using run = await trial({
    "/": page(images("/a.jpg", "/b")),
    "/a.jpg": photo("oak", 480, { format: "webp" }),
    "/b": { headers: { "last-modified": modified.toUTCString() }, body: photo("elm") },
  });
  await run.crawl({ name: "{name}.{ext}" });
  expect(await run.paths()).toEqual(["a.webp", "b.jpg"]);
  expect(await run.saved()).toEqual(["/a.jpg", "/b"]);
  expect((await stat(join(run.dir, "b.jpg"))).mtime).toEqual(modified);
});

test("odd but whole files are saved exactly as served", async () => {
  const jpeg = await photo("stray");
  const firstSegmentEnd = 4 + jpeg.readUInt16BE(4);
  const frames = await Promise.all([photo("first"), photo("second")]);
  await using run = await trial({
    "/": page(images("/animated.gif", "/palette.png", "/stray.jpg")),
    "/animated.gif": sharp(frames, { join: { animated: true } })
      .gif({ effort: 1 })
      .toBuffer(),
    "/palette.png": sharp(await photo("palette"))
      .ensureAlpha(0.5)
      .png({ palette: true, effort: 1 })
      .toBuffer(),
    "/stray.jpg": Buffer.concat([
      jpeg.subarray(0, firstSegmentEnd),
      Buffer.of(1, 2, 3),
      jpeg.subarray(firstSegmentEnd),
    ]),
  });
  await run.crawl();
  expect(await run.saved()).toEqual(["/animated.gif", "/palette.png", "/stray.jpg"]);
});

test("a small file that declares 2,000 megapixels is skipped without being decoded", async () => {
  const png = await photo("oak", 90, { format: "png" });
  png.writeUInt32BE(50_000, 16);
  png.writeUInt32BE(40_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  await using run = await trial({ "/": page(images("/vast.png")), "/vast.png": png });

  const peakKilobytes = process.resourceUsage().maxRSS;
  const events = await Array.fromAsync(run.crawl());
  expect(await run.saved()).toEqual([]);
  expect(events.filter((event) => event.event === "skipped")).toMatchObject([
    { reason: "too-many-pixels", detail: expect.stringContaining("268") },
  ]);
  expect(process.resourceUsage().maxRSS - peakKilobytes).toBeLessThan(300_000);
});
