import * as fc from "fast-check";
import { assert, expect, test } from "vitest";
import { applyPattern, patternOf } from "../../src/extract/originals/patterns.ts";
import { awkwardUrl, RUNS } from "../support/properties.ts";

const at = (path: string) => new URL(path, "https://a.example").href;

test.for([
  ["/t/12_s.jpg", "/full/12.jpg", "/t/345_s.jpg", "/full/345.jpg"],
  ["/3/t/3_s.jpg", "/3/full/3.jpg", "/4/t/9_s.jpg", "/4/full/9.jpg"],
  ["/moor/tn/old-oak.jpg", "/moor/old-oak.jpg", "/coast/tn/gull.png", "/coast/gull.png"],
  ["/c/oak-300x200.webp", "/o/oak.jpg", "/c/elm-tree-200x300.webp", "/o/elm-tree.jpg"],
  ["/p/12/thumb.jpg", "/p/12/full.jpg", "/p/13/thumb.jpg", "/p/13/full.jpg"],
  ["/i.php?id=7&size=s", "/i.php?id=7&size=l", "/i.php?id=81&size=s", "/i.php?id=81&size=l"],
  ["/thumb.php?id=7", "//cdn.example/7.jpg", "/thumb.php?id=81", "//cdn.example/81.jpg"],
  ["/i/small_a9f3.jpg", "/i/big_a9f3.jpg", "/i/small_77c.jpg", "/i/big_77c.jpg"],
  ["/i/oak_200.jpg", "/i/oak_1600.jpg", "/i/elm_200.jpg", "/i/elm_1600.jpg"],
  ["/t/1.jpg?sig=0123456789abcdef0", "/o/1.jpg", "/t/2.jpg?sig=fedcba98765432100", "/o/2.jpg"],
] as const)("%s → %s teaches %s → %s", ([thumbnail, original, sibling, siblingOriginal]) => {
  const pattern = patternOf(at(thumbnail), at(original));
  assert(pattern !== undefined);
  expect(applyPattern(pattern, at(sibling))).toBe(at(siblingOriginal));
  expect(patternOf(at(sibling), at(siblingOriginal))).toBe(pattern);
});

test.for([
  ["/moor/t/oak.jpg", "/moor/full/elm.jpg"],
  ["/t/photo-1.jpg", "/full/photo-2.jpg"],
  ["/t/moor-oak.jpg", "/full/moor-elm.jpg"],
  ["/i.php?id=7", "/i.php?id=8"],
  ["/oak.jpg", "/oak.jpg"],
  ["data:image/gif;base64,R0lG", "/oak.jpg"],
] as const)("%s → %s teaches nothing", ([thumbnail, original]) => {
  expect(patternOf(at(thumbnail), at(original))).toBeUndefined();
});

test.for(["/full/13.jpg", "/t/13.jpg", "/x/t/13_s.jpg", "//b.example/t/13_s.jpg"])("%s has another form", (url) => {
  const pattern = patternOf(at("/t/12_s.jpg"), at("/full/12.jpg"));
  assert(pattern !== undefined);
  expect(applyPattern(pattern, at(url))).toBeUndefined();
});

test("any two numbered siblings give one pattern", async () => {
  const learn = (album: number, id: number) => patternOf(at(`/${album}/t/${id}_s.jpg`), at(`/${album}/full/${id}.jpg`));
  expect(learn(1, 2)).toBeDefined();
  await fc.assert(
    fc.property(fc.nat(20), fc.nat(20), (album, id) => learn(album, id) === learn(1, 2)),
    RUNS,
  );
});

test("a pattern gives back the original that it was learned from", async () => {
  await fc.assert(
    fc.property(awkwardUrl, (url) => {
      const original = url.replace(/\??(#.*)?$/, "").replace("a.example/", "a.example/full/");
      const pattern = patternOf(url, original);
      return pattern === undefined || applyPattern(pattern, url) === original;
    }),
    RUNS,
  );
});
