import sharp from "sharp";
import { describe, expect, test, vi } from "vitest";
import {
  isCroppedCopy,
  isRecodedCopy,
  isScaledCopy,
  looksAlike,
  mayBeCrop,
  showsSamePicture,
} from "../../src/images/compare.ts";
import { animation, jpeg, master, notice, pixels, scene, shot, textPage, wallpapers, watermark } from "./pictures.ts";

vi.setConfig({ testTimeout: 30_000 });

const other = await jpeg((await scene(2))());
const photographs = wallpapers("jpg").filter((path) => /LadyBird|Garden/.test(path));
const subjects = [
  { name: "a drawing", whole: await scene(1) },
  ...(await Promise.all(
    photographs.map(async (name) => ({ name, whole: await master(sharp(name).resize(900, 600)) })),
  )),
];

describe.each(subjects)("$name", async ({ whole }) => {
  const view = await shot(whole);
  const large = await jpeg(view());
  const burst = [await shot(whole, { right: 0.01 }), await shot(whole, { objectAt: 0.42 })];

  test("a scaled copy merges, whatever its size, kernel and encoding", async () => {
    expect(await isScaledCopy(await jpeg(view().resize(150), 75), large)).toBe(true);
    expect(await isScaledCopy(await jpeg(view().resize(300).sharpen({ sigma: 0.6 })), large)).toBe(true);
    expect(await isScaledCopy(await pixels(view().resize(500, null, { kernel: "linear" }).webp()), large)).toBe(true);
  });

  test("nothing of equal or greater size is a scaled copy", async () => {
    expect(await isScaledCopy(await jpeg(view(), 60), large)).toBe(false);
    expect(await isScaledCopy(large, await jpeg(view().resize(300)))).toBe(false);
  });

  test("shots of a burst are kept apart, though they look alike", async () => {
    for (const next of burst) {
      expect(await isScaledCopy(await jpeg(next().resize(240)), large)).toBe(false);
      expect(await isCroppedCopy(await jpeg(next().resize(150, 150)), large)).toBe(false);
      expect(await isRecodedCopy(await pixels(next().webp({ effort: 0 })), large)).toBe(false);
      expect(await looksAlike(await jpeg(next()), large)).toBe(true);
    }
    expect(await looksAlike(other, large)).toBe(false);
  });

  test("edits are kept apart", async () => {
    for (const edit of [view().greyscale(), view().linear(1.06, 3), view().flop(), view().blur(4)]) {
      expect(await isScaledCopy(await jpeg((await master(edit))().resize(400)), large)).toBe(false);
    }
  });

  test("at equal size, only a WebP or AVIF encoding merges", async () => {
    const webp = await pixels(view().webp({ effort: 0 }));
    expect([await isRecodedCopy(webp, large), await isRecodedCopy(large, webp)]).toEqual([true, true]);
    expect(await isRecodedCopy(await jpeg(view(), 70), large)).toBe(false);
  });

  test.each(["centre", "left", "right"])("a square cut at the %s is a cropped copy", async (position) => {
    const square = await jpeg(view().resize(150, 150, { position }));
    expect([mayBeCrop(square, large), await isCroppedCopy(square, large)]).toEqual([true, true]);
    expect([mayBeCrop(square, other), await isScaledCopy(square, large)]).toEqual([false, false]);
  });

  test("a paired thumbnail may be cropped, padded, blurred or marked, but not of something else", async () => {
    const removed = await jpeg(notice(640, 480));
    const thumbnails = {
      zoomed: view().extract({ left: 300, top: 100, width: 380, height: 380 }).resize(150),
      padded: view().resize(200, 200, { fit: "contain", background: "white" }),
      stub: view().resize(20),
      blurred: view().resize(200).blur(6),
      marked: view()
        .resize(300, 200)
        .composite([watermark(300, 200)]),
    };
    for (const [kind, image] of Object.entries(thumbnails)) {
      const small = await jpeg(image);
      const answers = await Promise.all([large, other, removed].map((each) => showsSamePicture(small, each)));
      expect(answers, kind).toEqual([true, false, false]);
    }
  });

  test("with the files gone, a plain thumbnail is still recognised, and nothing merges", async () => {
    const [small, gone] = [await jpeg(view().resize(200)), { ...large, source: "no-such-file.jpg" }];
    expect(await showsSamePicture({ ...small, source: gone.source }, gone)).toBe(true);
    expect(await isScaledCopy(small, gone)).toBe(false);
  });
});

test("pages of text match only themselves", async () => {
  const [page, next] = [await textPage(1, { full: true }), await textPage(2, { full: true })];
  const [large, largeNext] = [await jpeg(page()), await jpeg(next())];
  const revised = await jpeg((await textPage(1, { full: true, changedLine: 20 }))());
  for (const width of [150, 400]) {
    const small = await jpeg(page().resize(width));
    expect(await Promise.all([large, largeNext, revised].map((each) => isScaledCopy(small, each)))).toEqual([
      true,
      false,
      false,
    ]);
    expect([await showsSamePicture(small, large), await showsSamePicture(small, largeNext)]).toEqual([true, false]);
  }
  expect(await looksAlike(large, largeNext)).toBe(false);
});

test("white shapes on a clear ground are told apart", async () => {
  const [view, another] = [
    await scene(1, { clear: true, fill: "white" }),
    await scene(2, { clear: true, fill: "white" }),
  ];
  const [large, largeOther] = [await pixels(view().png()), await pixels(another().png())];
  const small = await pixels(view().resize(200).png());
  expect([await isScaledCopy(small, large), await isScaledCopy(small, largeOther)]).toEqual([true, false]);
  expect([await showsSamePicture(small, large), await showsSamePicture(small, largeOther)]).toEqual([true, false]);
  expect(await showsSamePicture(await jpeg(view().resize(200)), large)).toBe(true);
  expect(await looksAlike(large, largeOther)).toBe(false);
});

test("a flattened copy gives way to a transparent picture, and never the reverse", async () => {
  const view = await scene(3, { clear: true });
  const flat = () => view().flatten({ background: "white" });
  expect(await isScaledCopy(await jpeg(flat().resize(300)), await pixels(view().png()))).toBe(true);
  expect(await isScaledCopy(await pixels(view().resize(300).png()), await jpeg(flat()))).toBe(false);
});

test("an animation is not a copy of its first frame", async () => {
  const moving = await pixels((await animation(300)).webp({ effort: 0 }));
  const still = await jpeg((await scene(1))());
  expect([await showsSamePicture(moving, still), await isScaledCopy(moving, still)]).toEqual([true, false]);
});

test("a picture stored sideways is compared as displayed", async () => {
  const view = await scene(1);
  const sideways = await jpeg(view().rotate(-90).withMetadata({ orientation: 6 }));
  expect(await isScaledCopy(await jpeg(view().resize(300)), sideways)).toBe(true);
});
