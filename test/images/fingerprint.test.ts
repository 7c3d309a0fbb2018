import { expect, test } from "vitest";
import { distance, lookupKey, nearbyKeys, nominates } from "../../src/images/fingerprint.ts";
import { jpeg, pixels, scene, seeded, textPage } from "./pictures.ts";

test("a scaled copy is found by key and nominated, and another picture is neither", async () => {
  const views = await Promise.all([1, 2, 3, 4, 5].map((seed) => scene(seed)));
  const larges = await Promise.all(views.map((view) => jpeg(view())));
  for (const [index, view] of views.entries()) {
    const small = await jpeg(view().resize(100 + 57 * index), 60);
    const keys = nearbyKeys(small.fingerprint);
    expect(larges.filter((large) => keys.includes(lookupKey(large.fingerprint)))).toEqual([larges[index]]);
    expect(larges.filter((large) => nominates(small, large))).toEqual([larges[index]]);
  }
});

test("the same pixels in another shape are not nominated", async () => {
  const view = await scene(1);
  expect(nominates(await jpeg(view().resize(300, 220, { fit: "fill" })), await jpeg(view()))).toBe(false);
});

test("among pages of text, the original is the nearest", async () => {
  const views = await Promise.all([1, 2, 3].map((seed) => textPage(seed, { full: true })));
  const small = await pixels(views[1]!().resize(150).webp());
  const distances = await Promise.all(views.map(async (view) => distance(small, await jpeg(view()))));
  expect(distances.indexOf(Math.min(...distances))).toBe(1);
});

test("a search asks for a few dozen distinct keys, its own first", () => {
  const fingerprint = Uint8Array.from({ length: 1057 }, (_, i) => seeded(i)() * 256);
  const keys = nearbyKeys(fingerprint);
  expect(new Set(keys).size).toBe(48);
  expect(keys[0]).toBe(lookupKey(fingerprint));
  // Catalogs store keys: if this number changes, they need a migration.
  expect(keys[0]).toMatchInlineSnapshot(`36475911`);
});
