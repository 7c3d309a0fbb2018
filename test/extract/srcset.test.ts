import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseSrcset } from "../../src/extract/srcset.ts";
import { RUNS } from "../support/properties.ts";
import { hasTestdata, NO_TESTDATA, srcsetCases } from "../support/testdata.ts";

test("every web-platform case gives its first valid candidate", ({ skip }) => {
  skip(!hasTestdata, NO_TESTDATA);
  const cases = srcsetCases();
  expect(cases.map((each) => ({ ...each, expected: parseSrcset(each.input)[0]?.url ?? null }))).toEqual(cases);
});

test("commas inside a URL stay, and a bad candidate costs only itself", () => {
  expect(parseSrcset("/w_4,h_3/a.jpg 400w,bad.jpg 2q, data:image/gif;base64,R0lG 1.5x, b.jpg,, c.jpg")).toEqual([
    { url: "/w_4,h_3/a.jpg", width: 400 },
    { url: "data:image/gif;base64,R0lG", density: 1.5 },
    { url: "b.jpg" },
    { url: "c.jpg" },
  ]);
});

test("a list that was written out is read back", async () => {
  const candidate = fc.record(
    { url: fc.stringMatching(/^[a-z/][a-z,/()]{0,12}[a-z]$/), width: fc.integer({ min: 1, max: 9999 }) },
    { requiredKeys: ["url"], noNullPrototype: true },
  );
  await fc.assert(
    fc.property(fc.array(candidate), fc.constantFrom(", ", " ,\n", ",\t,"), (candidates, gap) => {
      const text = candidates.map(({ url, width }) => (width ? `${url} ${width}w` : url)).join(gap);
      expect(parseSrcset(text)).toEqual(candidates);
    }),
    RUNS,
  );
});
