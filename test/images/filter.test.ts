import { expect, test } from "vitest";
import { judge, judgeBytes } from "../../src/images/filter.ts";
import { resolveSettings, type Options } from "../../src/settings/resolve.ts";

const photo = { type: "jpeg", width: 800, height: 600, bytes: 5000 } as const;
const settings = (options: Options) => resolveSettings("crawl", options);

test.each<Options>([
  {},
  { minWidth: 800, minHeight: 600, minArea: 480_000, minBytes: 5000 },
  { maxWidth: 800, maxHeight: 600, maxArea: 480_000, maxBytes: 5000 },
  { minWidth: 800, minHeight: 800, either: true },
  { aspect: "4:3" },
  { aspect: "landscape" },
])("an 800×600 JPEG passes %j", (options) => {
  expect(judge(photo, settings(options))).toBeUndefined();
});

test.each<[Options, string, RegExp]>([
  [{ minWidth: 801 }, "too-small", /800×600.*width is 801/],
  [{ minHeight: 601 }, "too-small", /800×600.*height is 601/],
  [{ minArea: 480_001 }, "too-small", /800×600.*480001/],
  [{ minWidth: 900, minHeight: 700, either: true }, "too-small", /900 or a height of 700/],
  [{ minWidth: 900, either: true }, "too-small", /width is 900/],
  [{ maxWidth: 799 }, "too-large", /800×600.*799/],
  [{ maxHeight: 599 }, "too-large", /800×600.*599/],
  [{ maxArea: 400_000 }, "too-large", /800×600.*400000/],
  [{ maxPixels: 400_000 }, "too-many-pixels", /800×600.*400,000/],
  [{ minBytes: 5001 }, "too-few-bytes", /5000.*5001/],
  [{ maxBytes: 4999 }, "too-many-bytes", /5000.*4999/],
  [{ aspect: "portrait" }, "wrong-aspect", /1\.333:1.*maximum is 0\.98:1/],
  [{ aspect: "2:1-" }, "wrong-aspect", /1\.333:1.*minimum is 2:1/],
  [{ types: ["png", "gif"] }, "wrong-type", /jpeg.*png, gif/],
])("%j refuses it as %s, with both values", (options, reason, detail) => {
  expect(judge(photo, settings(options))).toEqual({ reason, detail: expect.stringMatching(detail) });
});

test("a length is judged only once it is known", () => {
  expect(judge({ type: "png", width: 800, height: 600 }, settings({ minBytes: 100 }))).toBeUndefined();
  expect(judgeBytes(0, settings({ minBytes: 100 }))?.reason).toBe("too-few-bytes");
});
