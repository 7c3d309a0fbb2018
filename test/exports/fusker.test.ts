import * as fc from "fast-check";
import { expect, test } from "vitest";
import { foldRanges } from "../../dist/exports/formats/fusker.js";
import { expandRanges } from "../../dist/targets/ranges.js";

const SITE = "http://example.com:81";
const fold = (...paths: string[]) =>
  Array.fromAsync(foldRanges(paths.map((path) => SITE + path)), (line) => line.slice(SITE.length));

test("numbers fold wherever they are in the path, with their padding, and gaps stay", async () => {
  expect(await fold("/a9.jpg", "/a10.jpg", "/a12.jpg", "/b099.jpg", "/b100.jpg")).toEqual([
    "/a[9-10].jpg",
    "/a12.jpg",
    "/b[099-100].jpg",
  ]);
  expect(await fold("/1/1_800.jpg", "/1/2_800.jpg", "/2/1_800.jpg", "/2/2_800.jpg")).toEqual(["/[1-2]/[1-2]_800.jpg"]);
  expect(await fold("/a%20.jpg", "/a%21.jpg", "/[1-2].jpg")).toEqual(["/a%20.jpg", "/a%21.jpg", "/%5B1-2%5D.jpg"]);
});

test("the ranges give back exactly the URLs that were folded", async () => {
  const url = fc.stringMatching(/^\/[ab]0?[0-2]\/(0|9|09|1)?[0189]\.jpg$/).map((path) => SITE + path);
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(url, { maxLength: 80, size: "max" }), async (urls) => {
      expect((await Array.fromAsync(foldRanges(urls))).flatMap((line) => [...expandRanges(line)]).sort()).toEqual(
        urls.toSorted(),
      );
    }),
  );
});
