import sharp, { type Sharp } from "sharp";
import type { Pixels } from "../../src/images/types.ts";
import {
  jpeg,
  master,
  notice,
  pixels,
  scene,
  shot,
  textPage,
  wallpapers,
  watermark,
} from "../../test/images/pictures.ts";
import type { Master } from "../../test/images/pictures.ts";

export type Question = "isScaledCopy" | "isRecodedCopy" | "isCroppedCopy" | "showsSamePicture" | "looksAlike";

export type Pair = {
  readonly question: Question;
  readonly kind: string;
  /** The right answer. */
  readonly same: boolean;
  readonly name: string;
  readonly small: Pixels;
  readonly large: Pixels;
};

type Subject = { readonly name: string; readonly view: Master; readonly large: Pixels };

const KERNELS = ["lanczos3", "cubic", "mitchell", "linear", "lanczos2"] as const;
const WIDTHS = [120, 150, 240, 320, 480, 640];
const QUALITIES = [60, 75, 85, 92];

/** Pairs with known answers. `offset` deals the sizes, kernels and qualities out to other pictures. */
export async function* pairs(offset: number): AsyncGenerator<Pair> {
  let turn = offset;
  /** Scales an encoded file, as a server would, each time in another way. */
  const thumbnail = (from: Pixels, shape?: number, position = "centre") => {
    const width = Math.min(WIDTHS[++turn % WIDTHS.length]!, shape ? Math.floor(from.height * shape) : Infinity);
    const height = shape && Math.round(width / shape);
    const image = sharp(from.source).resize(width, height, { kernel: KERNELS[turn % KERNELS.length]!, position });
    const quality = QUALITIES[(turn >> 1) % QUALITIES.length]!;
    return turn % 7 === 0 ? pixels(image.webp({ quality: quality + 5, effort: 0 })) : jpeg(image, quality);
  };
  const about =
    ({ name, large }: Subject) =>
    (question: Question, same: boolean, kind: string, small: Pixels): Pair => ({
      question,
      same,
      kind,
      name,
      small,
      large,
    });
  const webp = (image: Sharp) => pixels(image.webp({ quality: 80, effort: 0 }));

  const photographs: (Subject & { small: Pixels; square: Pixels })[] = [];
  for (const [index, path] of wallpapers("jpg").entries()) {
    const whole = await master(sharp(path).resize(1000 + ((index + offset) % 7) * 53, 1300, { fit: "inside" }));
    const view = await shot(whole);
    const subject = { name: path, view, large: await jpeg(view()) };
    const { large } = subject;
    const pair = about(subject);
    const [small, square] = [await thumbnail(large), await thumbnail(large, 1)];
    photographs.push({ ...subject, small, square });

    for (const copy of [small, await thumbnail(large), await thumbnail(large)]) {
      yield pair("isScaledCopy", true, "photograph", copy);
    }
    yield pair("isScaledCopy", true, "photograph, sharpened", await jpeg(view().resize(300).sharpen({ sigma: 0.6 })));
    yield pair("isRecodedCopy", true, "photograph as WebP", await webp(sharp(large.source)));
    if (index % 6 === 0)
      yield pair("isRecodedCopy", true, "photograph as AVIF", await pixels(view().avif({ effort: 0 })));
    yield pair("isCroppedCopy", true, "centre", square);
    yield pair("isCroppedCopy", true, "edge", await thumbnail(large, 4 / 5, index % 2 ? "left" : "right"));

    const bursts = {
      "burst, camera moved 0.5%": { right: 0.005, down: 0.005 },
      "burst, camera moved 2%": { right: 0.02 },
      "burst, small object moved 2%": { objectAt: 0.42 },
    };
    for (const [kind, change] of Object.entries(bursts)) {
      const next = await shot(whole, change);
      const encoded = await jpeg(next());
      yield pair("isScaledCopy", false, kind, await thumbnail(encoded));
      yield pair("isScaledCopy", false, kind, await thumbnail(encoded));
      yield pair("isCroppedCopy", false, kind, await thumbnail(encoded, 1));
      if (index % 3 === 0) yield pair("isRecodedCopy", false, kind, await webp(next()));
      yield pair("looksAlike", true, kind, encoded);
    }
    // A picture with next to no colour has no black-and-white edit.
    if (await isColourful(view)) {
      yield pair("isScaledCopy", false, "black-and-white edit", await jpeg(view().resize(400).greyscale()));
    }
    yield pair("isScaledCopy", false, "brighter edit", await jpeg(view().resize(400).linear(1.06, 3)));

    const { width, height } = view;
    const side = Math.round(0.55 * Math.min(width, height));
    const part = { left: Math.round(width * 0.3), top: Math.round(height * 0.1), width: side, height: side };
    const marked = await master(view().resize(320));
    const thumbnails = {
      whole: small,
      "square crop": square,
      "crop by attention": await jpeg(view().resize(200, 200, { position: "attention" })),
      "zoomed crop": await jpeg(view().extract(part).resize(160)),
      padded: await jpeg(view().resize(200, 200, { fit: "contain", background: index % 2 ? "white" : "black" })),
      sharpened: await jpeg(view().resize(200).sharpen({ sigma: 1.2 })),
      "20 px stub": await jpeg(view().resize(20), 50),
      "blurred stub": await jpeg(view().resize(200).blur(6), 50),
      watermarked: await jpeg(marked().composite([watermark(marked.width, marked.height)])),
    };
    for (const [kind, copy] of Object.entries(thumbnails)) yield pair("showsSamePicture", true, kind, copy);
    yield { ...pair("showsSamePicture", false, "removal notice", small), large: await jpeg(notice(640, 480)) };
  }
  for (const [index, subject] of photographs.entries()) {
    const pair = about(subject);
    for (let step = 1; step < photographs.length; step++) {
      const other = photographs[(index + step) % photographs.length]!;
      yield pair("isScaledCopy", false, "another photograph", other.small);
      yield pair("isCroppedCopy", false, "another photograph", other.square);
      yield pair("looksAlike", false, "another photograph", other.large);
      if (step <= 10)
        yield pair("showsSamePicture", false, "another photograph", step % 2 ? other.small : other.square);
    }
  }

  for (const full of [false, true]) {
    const pages: (Subject & { small: Pixels; square: Pixels })[] = [];
    for (let seed = offset; seed < offset + 7; seed++) {
      const view = await textPage(seed, { full });
      const large = await jpeg(view());
      const page = {
        name: `page ${seed}`,
        view,
        large,
        small: await thumbnail(large),
        square: await thumbnail(large, 1, "top"),
      };
      pages.push(page);
      const pair = about(page);
      yield pair("isScaledCopy", true, "page of text", page.small);
      yield pair("isCroppedCopy", true, "page of text", page.square);
      yield pair("isRecodedCopy", true, "page of text", await webp(view()));
      yield pair("showsSamePicture", true, "page of text", page.small);
      yield pair("showsSamePicture", true, "page of text", page.square);
      const revised = await textPage(seed, { full, changedLine: 20 });
      for (let i = 0; i < 3; i++)
        yield pair("isScaledCopy", false, "one line changed", await thumbnail(await jpeg(revised())));
      yield pair("isRecodedCopy", false, "one line changed", await webp(revised()));
    }
    for (const page of pages) {
      const pair = about(page);
      for (const other of pages.filter((each) => each !== page)) {
        yield pair("isScaledCopy", false, "another page of text", other.small);
        yield pair("isCroppedCopy", false, "another page of text", other.square);
        yield pair("showsSamePicture", false, "another page of text", other.small);
        yield pair("looksAlike", false, "another page of text", other.large);
      }
    }
  }

  const drawings: (Subject & { small: Pixels })[] = [];
  const views = wallpapers("png").map((path) => ({ name: path, make: () => master(sharp(path).resize(900, 600)) }));
  for (let seed = offset; seed < offset + 6; seed++) {
    views.push({ name: `discs ${seed}`, make: () => scene(seed, { clear: true, fill: seed % 2 ? "white" : "" }) });
  }
  for (const { name, make } of views) {
    const view = await make();
    const png = (image: Sharp) => pixels(image.png({ compressionLevel: 1 }));
    const drawing = { name, view, large: await png(view()), small: await png(view().resize(WIDTHS[++turn % 6])) };
    drawings.push(drawing);
    yield about(drawing)("isScaledCopy", true, "PNG, often transparent", drawing.small);
    yield about(drawing)("showsSamePicture", true, "PNG, flattened on black", await jpeg(view().resize(200)));
  }
  for (const drawing of drawings) {
    for (const other of drawings.filter((each) => each !== drawing)) {
      yield about(drawing)("isScaledCopy", false, "another PNG", other.small);
    }
  }
}

async function isColourful(view: Master): Promise<boolean> {
  const data = await view().resize(32, 32).raw().toBuffer();
  let spread = 0;
  for (let at = 0; at < data.length; at += 3) {
    spread += Math.max(...data.subarray(at, at + 3)) - Math.min(...data.subarray(at, at + 3));
  }
  return spread / 1024 > 4;
}
