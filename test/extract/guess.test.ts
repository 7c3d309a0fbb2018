import * as fc from "fast-check";
import { expect, test } from "vitest";
import { originalGuesser } from "../../src/extract/originals/guess.ts";
import { awkwardUrl, RUNS } from "../support/properties.ts";

const guess = originalGuesser([]);
const whole = (url: string) =>
  url.startsWith("/") ? `https://a.example${url}` : url.includes("://") ? url : `https://${url}`;
const guessed = (url: string) => guess(whole(url)).map((each) => each.url);

test.for([
  ["/wp-content/uploads/fern-1024x683.jpg", "/wp-content/uploads/fern.jpg"],
  ["/fern-e1600000000000-150x150.jpg", "/fern-e1600000000000.jpg"],
  ["/fern-768x512.jpg.webp", "/fern.jpg"],
  ["/gallery/moor/thumbs/thumbs_fern.jpg", "/gallery/moor/fern.jpg"],
  ["/timthumb.php?src=%2Fi%2Ffern.jpg&w=90", "/i/fern.jpg"],
  ["/w/thumb/3/3f/Fern.svg/120px-Fern.svg.png", "/w/3/3f/Fern.svg"],
  ["/lib/exe/fetch.php?w=90&tok=1a&media=fern.jpg", "/lib/exe/fetch.php?media=fern.jpg"],
  ["/_next/image?url=https%3A%2F%2Fb.example%2Ffern.jpg&w=384", "b.example/fern.jpg"],
  ["/cdn-cgi/image/width=90/i/fern.jpg", "/i/fern.jpg"],
  ["/cdn-cgi/image/width=90/https://b.example/fern.jpg", "b.example/fern.jpg"],
  ["/files/styles/teaser/public/fern.jpg.webp?itok=k", "/files/fern.jpg"],
  ["/cdn/shop/files/fern.jpg?v=8&width=360", "/cdn/shop/files/fern.jpg?v=8"],
  ["/content/images/size/w300/format/avif/fern.jpg", "/content/images/fern.jpg"],
  [`/media/catalog/product/cache/${"0f".repeat(16)}/f/e/fern.jpg`, "/media/catalog/product/f/e/fern.jpg"],
  ["/uploads/optimized/3X/c/d/cd12_2_500x333.png", "/uploads/original/3X/c/d/cd12.png"],
  ["/albums/moor/normal_fern.jpg", "/albums/moor/fern.jpg"],
  ["/_data/i/upload/2020/2020-9f-sq.jpg", "/upload/2020/2020-9f.jpg"],
  ["/phocagallery/thumbs/phoca_thumb_l_fern.jpg", "/phocagallery/fern.jpg"],
  ["/media/k2/items/cache/9f_XS.jpg", "/media/k2/items/src/9f.jpg"],
  ["/proxy.php?image=http%3A%2F%2Fb.example%2Ffern.jpg&token=9", "http://b.example/fern.jpg"],
  ["/unsafe/90x60/smart/b.example/fern.jpg", "b.example/fern.jpg"],
  ["/iiif/fern/full/!90,90/0/default.jpg", "/iiif/fern/full/full/0/default.jpg"],
  ["/fern.jpg?x-oss-process=style/small", "/fern.jpg"],
  ["/x/y/w320-h240-rw/fern.jpg", "/x/y/s0/fern.jpg"],
  ["lh3.googleusercontent.com/Zq=w90-h60", "lh3.googleusercontent.com/Zq=s0"],
  ["cdn.shopify.com/s/files/1/fern_90x90_crop_top@2x.jpg?v=8", "cdn.shopify.com/s/files/1/fern.jpg?v=8"],
  ["images.squarespace-cdn.com/fern.jpg?format=300w", "images.squarespace-cdn.com/fern.jpg?format=original"],
  ["static.wixstatic.com/media/9f~mv2.png/v1/fit/w_90/fern.png", "static.wixstatic.com/media/9f~mv2.png"],
  ["res.cloudinary.com/x/image/upload/w_90/e_sepia/v8/fern.jpg", "res.cloudinary.com/x/image/upload/v8/fern.jpg"],
  ["/image/fetch/w_90,c_limit/https%3A%2F%2Fb.example%2Ffern.jpg", "b.example/fern.jpg"],
  ["x.imgix.net/fern.jpg?rect=0,0,9,9", "x.imgix.net/fern.jpg"],
  ["ik.imagekit.io/x/tr:h-90/fern.jpg", "ik.imagekit.io/x/fern.jpg"],
  ["ik.imagekit.io/x/fern.jpg?tr=h-90", "ik.imagekit.io/x/fern.jpg"],
  ["a.storyblok.com/f/8/900x600/9f/fern.jpg/m/90x0", "a.storyblok.com/f/8/900x600/9f/fern.jpg"],
  ["images.weserv.nl/?h=90&url=b.example/fern.jpg", "b.example/fern.jpg"],
  ["miro.medium.com/v2/resize:fill:90:90/format:webp/0*Zq.png", "miro.medium.com/v2/0*Zq.png"],
  ["/Fern.png/revision/latest/scale-to-width-down/90?cb=8", "/Fern.png/revision/latest?format=original"],
  ["i.pinimg.com/474x/9f/9f12.jpg", "i.pinimg.com/originals/9f/9f12.jpg"],
  ["pbs.twimg.com/media/Zq?format=png&name=360x360", "pbs.twimg.com/media/Zq?format=png&name=orig"],
  ["live.staticflickr.com/8/77_9f_z.jpg", "live.staticflickr.com/8/77_9f_b.jpg"],
  ["64.media.tumblr.com/9f/tumblr_zq_250.pnj", "64.media.tumblr.com/9f/tumblr_zq_1280.png"],
  ["/show?z=1&a=%252f&w=90&flag", "/show?z=1&a=%252f&flag"],
  ["/moor/thumbs/fern.jpg", "/moor/fern.jpg"],
  ["/moor/fern_thumb.jpg", "/moor/fern.jpg"],
] as const)("the best guess for %s is %s", ([thumbnail, original]) => {
  expect(guessed(thumbnail)[0]).toBe(whole(original));
});

test("a chain keeps its intermediates, the furthest first", () => {
  expect(guessed("i2.wp.com/b.example/fern-scaled.jpg?w=90&ssl=1")).toEqual([
    "https://i2.wp.com/b.example/fern.jpg?ssl=1",
    "https://i2.wp.com/b.example/fern-scaled.jpg?ssl=1",
    "https://b.example/fern.jpg",
    "https://b.example/fern-scaled.jpg",
  ]);
  expect(guess(whole("/fern-scaled-90x60.jpg")).map(({ rule }) => rule)).toEqual([
    "size-suffix+wordpress-scaled",
    "size-suffix",
  ]);
});

test.for([
  "/moor/fern.jpg",
  "/x/s0/fern.jpg",
  "x.imgix.net/fern.jpg?w=90&s=9f12ab",
  "/fern-90x60.jpg?X-Amz-Signature=9f",
  "live.staticflickr.com/8/77_9f_k.jpg",
  "/view?url=%2F%E0%A4%A",
])("nothing is guessed for %s", (url) => {
  expect(guessed(url)).toEqual([]);
});

test("a user's rule comes first, and cannot lead off the web", () => {
  const custom = originalGuesser([
    { match: "^https", replace: "file" },
    { match: "(?i)/MINI/(\\w+)-90x60", replace: "/maxi/$1" },
  ]);
  expect(custom(whole("/mini/fern-90x60.jpg")).map(({ url }) => url)).toEqual(
    ["/maxi/fern.jpg", "/mini/fern.jpg"].map(whole),
  );
});

test("guesses are few, distinct web URLs, none of them the thumbnail's own", async () => {
  await fc.assert(
    fc.property(awkwardUrl, (url) => {
      const urls = guessed(url);
      expect(urls.length).toBeLessThanOrEqual(5);
      expect(new Set([url, ...urls]).size).toBe(urls.length + 1);
      for (const each of urls) expect(new URL(each).protocol).toMatch(/^https?:$/);
    }),
    RUNS,
  );
});
