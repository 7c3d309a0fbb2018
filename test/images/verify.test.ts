import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import * as fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { hasSeveralFrames } from "../../src/images/fingerprint-layout.ts";
import { probe } from "../../src/images/probe.ts";
import type { Proof } from "../../src/images/types.ts";
import { verify } from "../../src/images/verify.ts";
import { animation, scene, svg } from "./pictures.ts";

const limits = { maxPixels: 268_402_689 };
const damaged = { reason: "damaged" };
const view = await scene(1);
const photo = await view().jpeg().toBuffer();
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);

function withStrayBytes(jpeg: Buffer): Buffer {
  const at = jpeg.indexOf(Buffer.from([0xff, 0xc4]));
  return Buffer.concat([jpeg.subarray(0, at), Buffer.from([1, 2, 3]), jpeg.subarray(at)]);
}

test.each(["jpeg", "png", "webp", "gif", "tiff", "avif"] as const)("a %s passes whole, and not cut", async (type) => {
  const bytes = await view().resize(150).toFormat(type, { effort: 1 }).toBuffer();
  const proof = await verify(bytes, limits);
  expect(proof).toMatchObject({ type, width: 150, height: 100, verified: "decoded" });
  expect((proof as Proof).fingerprint?.length).toBeLessThan(1100);
  for (const length of [bytes.length >> 1, bytes.length - 20]) {
    expect(await verify(bytes.subarray(0, length), limits)).toMatchObject(damaged);
  }
});

test.each(["jpeg", "png", "webp"] as const)("a sideways %s is measured as displayed", async (type) => {
  const bytes = await view().resize(150).withMetadata({ orientation: 6 }).toFormat(type).toBuffer();
  expect(await verify(bytes, limits)).toMatchObject({ width: 100, height: 150 });
  expect(probe(bytes)).toEqual({ type, width: 100, height: 150 });
  expect([undefined, 100]).toContain(probe(bytes.subarray(0, 40))?.width);
});

test("a JPEG that lacks only its last rows is damaged, whatever its height", async () => {
  for (const height of [593, 599, 600]) {
    const bytes = await view().resize(900, height).jpeg().toBuffer();
    expect(await verify(bytes.subarray(0, -60), limits), `${height} rows`).toMatchObject(damaged);
  }
});

test("stray bytes between markers, and bytes after the end, are harmless", async () => {
  const proof = await verify(photo, limits);
  expect(await verify(withStrayBytes(photo), limits)).toEqual(proof);
  expect(await verify(Buffer.concat([photo, Buffer.from("<!-- cached -->")]), limits)).toEqual(proof);
});

test("an end marker does not mend a cut JPEG, even behind stray bytes", async () => {
  const mended = Buffer.concat([photo.subarray(0, photo.length >> 1), END_OF_IMAGE]);
  expect(await verify(mended, limits)).toMatchObject(damaged);
  expect(await verify(withStrayBytes(mended), limits)).toMatchObject(damaged);
});

test("a progressive JPEG may have stray bytes, but not lack its last scans", async () => {
  const stray = withStrayBytes(await view().jpeg({ progressive: true }).toBuffer());
  expect(await verify(stray, limits)).toMatchObject({ verified: "decoded" });
  expect(await verify(Buffer.concat([stray.subarray(0, -3000), END_OF_IMAGE]), limits)).toMatchObject(damaged);
});

test("padding before the end marker, which webcams write, is harmless", async () => {
  const padded = Buffer.concat([photo.subarray(0, -2), Buffer.alloc(40, 7), END_OF_IMAGE]);
  expect(await verify(padded, limits)).toEqual(await verify(photo, limits));
});

test("whole and cut files checked at once each get their own verdict", async () => {
  const files = Array.from({ length: 30 }, (_, i) => [photo, withStrayBytes(photo), photo.subarray(0, 9000)][i % 3]!);
  const verdicts = await Promise.all(files.map((file) => verify(file, limits)));
  expect(verdicts.map((verdict) => "reason" in verdict)).toEqual(files.map((_, i) => i % 3 === 2));
});

test.each(["gif", "webp"] as const)("an animated %s has the size of one frame, and is damaged if cut", async (type) => {
  const bytes = await (await animation(120)).toFormat(type, { effort: 1 }).toBuffer();
  const proof = (await verify(bytes, limits)) as Proof;
  expect(proof).toMatchObject({ type, width: 120, height: 80, verified: "decoded" });
  expect(hasSeveralFrames(proof.fingerprint!)).toBe(true);
  expect(await verify(bytes.subarray(0, Math.round(bytes.length * 0.7)), limits)).toMatchObject(damaged);
  expect(await verify(bytes, { maxPixels: 120 * 80 })).toMatchObject({ verified: "header" });
});

test("a small file that declares 2,000 megapixels is refused by the limit, in flat memory", async () => {
  const bomb = await view().resize(10).png().toBuffer();
  bomb.writeUInt32BE(50_000, 16);
  bomb.writeUInt32BE(40_000, 20);
  bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29);
  const before = process.memoryUsage.rss();
  const refusal = { reason: "too-many-pixels", detail: expect.stringMatching(/2,000,000,000.*268,402,689/) };
  expect(await verify(bomb, limits)).toEqual(refusal);
  expect(await verify(svg(50_000, 40_000, ""), limits)).toEqual(refusal);
  expect(process.memoryUsage.rss() - before).toBeLessThan(50e6);
});

test.each([
  "",
  "<!doctype html><h1>Photo removed</h1>",
  '<html><body><svg width="200" height="200"></svg></body></html>',
  '{"error":"gone"}',
  "BMW makes cars, and this text is no bitmap.",
])("%j is not an image", async (text) => {
  expect(await verify(Buffer.from(text), limits)).toMatchObject({ reason: "not-an-image" });
  expect(probe(Buffer.from(text))).toBeUndefined();
});

test("an SVG given by path does not draw the files beside it", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "bowerbird-"));
  await sharp(photo).toFile(join(folder.path, "beside.png"));
  const path = join(folder.path, "drawing.svg");
  await writeFile(
    path,
    `<?xml version="1.0"?><!-- a -->${svg(90, 60, '<image href="beside.png" width="90" height="60"/>').toString()}`,
  );
  const proof = await verify(path, limits);
  expect(proof).toMatchObject({ type: "svg", width: 90, height: 60 });
  expect(proof).toEqual(await verify(svg(90, 60, ""), limits));
});

test("a path that is used again is read again", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "bowerbird-"));
  const path = join(folder.path, "partial");
  await writeFile(path, photo);
  expect(await verify(path, limits)).toMatchObject({ verified: "decoded" });
  await writeFile(path, photo.subarray(0, 9000));
  expect(await verify(path, limits)).toMatchObject(damaged);
});

test("noise behind any signature gets a verdict, not an exception", async () => {
  const signatures = ["\xff\xd8\xff", "\x89PNG\r\n\x1a\n", "GIF89a", "RIFF\0\0\0\0WEBPVP8X", "II*\0", "\xff\x0a"];
  signatures.push("\0\0\0\x10ftypavif\0\0\0\0", "\0\0\0\x0cJXL \r\n\x87\n", "\0\0\x01\0", "BM", "<svg ");
  const property = fc.asyncProperty(
    fc.constantFrom(...signatures),
    fc.uint8Array({ size: "medium" }),
    async (start, rest) => {
      const bytes = Buffer.concat([Buffer.from(start, "latin1"), rest]);
      expect(probe(bytes)?.width ?? 1).toBeGreaterThan(0);
      const verdict = await verify(bytes, limits);
      expect("reason" in verdict || verdict.width > 0).toBe(true);
    },
  );
  await fc.assert(property, { numRuns: 300 });
});
