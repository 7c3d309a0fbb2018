import * as fc from "fast-check";
import { expect, test } from "vitest";
import { areKin, kinKey, sizeHint, sizeHintOfName } from "../../src/extract/kinship.ts";
import { awkwardUrl, RUNS } from "../support/properties.ts";

const at = (path: string) => `https://a.example${path}`;

test.for([
  ["/oak-300x200.jpg", "/oak.jpg"],
  ["/oak-300x200.jpg.webp", "/oak-scaled.jpg"],
  ["/thumbs/7.jpg", "/full/7.png"],
  ["/t/12_s.jpg", "/full/12.jpg"],
  ["/thumb_oak.jpg", "/oak@2x.jpg"],
  ["/x/s640/oak.jpg", "/x/s0/oak.jpg"],
  ["/x/Zq=w400-h300", "/x/Zq=s0"],
  ["/c_fill,w_300/oak.jpg", "/oak.jpg"],
  ["/img/400/oak.jpg", "/img/1600/oak.jpg"],
  ["/photo-7-400.jpg", "/photo-7-1600.jpg"],
  ["/p/12/small.jpg", "/p/12/original.jpg"],
  ["/i.php?id=7&w=200&q=60", "/i.php?w=900&id=7"],
  ["/oak.jpg?w=200&s=9f12ab", "/oak.jpg?w=900&s=77c0de"],
  ["/thumb/3/3f/Oak.jpg/250px-Oak.jpg", "/3/3f/Oak.jpg"],
  ["/oak.webp", "/oak.jpg"],
] as const)("%s and %s are kin", ([a, b]) => {
  expect(areKin(at(a), at(b))).toBe(true);
});

test.for([
  ["/photo-1.jpg", "/photo-2.jpg"],
  ["/a/1.jpg", "/b/1.jpg"],
  ["/IMG_1200.jpg", "/IMG_1600.jpg"],
  ["/2019-400.jpg", "/2019-800.jpg"],
  ["/albums/400/1.jpg", "/albums/800/1.jpg"],
  ["/big-ben.jpg", "/ben.jpg"],
  ["/letter-m.jpg", "/letter-s.jpg"],
  ["/scan-1-a.jpg", "/scan-1-b.jpg"],
  ["/1.png", "/1.PNG"],
  ["/1.png", "/1.png?v=2"],
  ["/i.php?id=7&w=200", "/i.php?id=8&w=900"],
  ["/i?token=aa&w=200", "/i?token=bb&w=900"],
  ["/i?h=9f12ab", "/i?h=77c0de"],
  ["/i?q=oak", "/i?q=elm"],
] as const)("%s and %s are not", ([a, b]) => {
  expect(areKin(at(a), at(b))).toBe(false);
});

test("pictures that differ in their number are never kin", async () => {
  const form = fc.constantFrom("/photo-#.jpg", "/#.jpg", "/thumbs/#_s.jpg", "/albums/#/1.jpg", "/i?id=#&w=90");
  const number = fc.oneof(fc.nat(5000), fc.constantFrom(200, 400, 640, 800, 1600));
  await fc.assert(
    fc.property(form, number, number, (path, a, b) => {
      return areKin(at(path.replace("#", `${a}`)), at(path.replace("#", `${b}`))) === (a === b);
    }),
    RUNS,
  );
});

test("kinship is mutual, kin share a key, and a hint is a positive number", async () => {
  await fc.assert(
    fc.property(awkwardUrl, (url) => {
      const other = url.replace("a.example/", "a.example/thumbs/");
      expect(areKin(url, other)).toBe(areKin(other, url));
      expect(!areKin(url, other) || kinKey(url) === kinKey(other)).toBe(true);
      expect(sizeHint(url) ?? 1).toBeGreaterThan(0);
    }),
    RUNS,
  );
});

test("hints rank URLs", () => {
  expect(["/a-200x300.jpg", "/a.jpg?w=640&dpr=2", "/w_90,h_60/a.jpg", "/IMG_1200.jpg"].map(at).map(sizeHint)).toEqual([
    300,
    1280,
    90,
    undefined,
  ]);
  const rising = ["/originals/a_thumb.jpg", "/a-medium.jpg", "/s1600/a.jpg", "/a-scaled.jpg", "/s0/a.jpg"];
  const hints = rising.map((path) => sizeHint(at(path)) ?? NaN);
  expect(hints.every((hint, index) => hint > (hints[index - 1] ?? 0))).toBe(true);
});

test("hints rank the names of attributes and keys", () => {
  const rising = ["lqip", "thumbUrl", "url_640", "data-large", "hires", "large_2x", "data-full", "original"];
  const hints = rising.map((name) => sizeHintOfName(name) ?? NaN);
  expect(hints.every((hint, index) => hint > (hints[index - 1] ?? 0))).toBe(true);
  expect(["src", "data-src", "imageURL", "photo2"].map(sizeHintOfName)).toEqual(Array(4).fill(undefined));
});
