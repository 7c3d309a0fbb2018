export function repeated(unit: (n: number) => string, length: number): string {
  const pieces: string[] = [];
  for (let total = 0; total < length; total += pieces.at(-1)!.length) pieces.push(unit(pieces.length));
  return pieces.join("");
}

export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

type Unit = string | ((n: number) => string);

/** A text is written once. Each function is repeated, for its share of the length. */
const shape =
  (...units: Unit[]) =>
  (length: number): string => {
    const share = length / units.filter((unit) => typeof unit !== "string").length;
    return units.map((unit) => (typeof unit === "string" ? unit : repeated(unit, share))).join("");
  };

const image = (n: number) => `<img src=/i${n}.jpg>`;

/** Pages of a given length, each of which strains one structure. */
export const SHAPES: Record<string, (length: number) => string> = {
  "nested boxes": shape(() => "<div>", image),
  "nested boxes, stray end tags": shape(
    () => "<b>",
    () => "</i>",
  ),
  "nested forms": shape(
    "<form>",
    () => "<b>",
    () => "<form>",
  ),
  "nested links": shape((n) => `<a href=/p${n}><b>text`),
  "nested SVG": shape(
    () => "<svg><desc>",
    () => "</clippath>",
  ),
  "many images": shape(image),
  "many thumbnails": shape((n) => `<li><a href=/l${n}.jpg><img src=/t${n}.jpg></a></li>`),
  "one URL for all": shape(() => "<img src=/a.jpg>"),
  "one stand-in for all": shape((n) => `<img src=/a.gif data-src=/i${n}.jpg>`),
  "one link for all": shape((n) => `<a href=/a.jpg>${image(n)}</a>`),
  "one thumbnail for all": shape((n) => `<a href=/l${n}.jpg><img src=/a.jpg></a>`),
  "sizes of one picture": shape((n) => `<img src=/a.jpg srcset="/a.jpg?w=${n + 99} ${n + 99}w">`),
  "a chain of srcsets": shape(image, (n) => `<img srcset="/i${n}.jpg 100w, /i${n + 1}.jpg 200w">`),
  "a chain, backwards": shape(image, (n) => `<img srcset="/i${n + 1}.jpg 200w, /i0.jpg 100w">`),
  "one long srcset": shape(`<img srcset="`, (n) => `/i${n}.jpg,  `, `">`),
  "many attributes": shape("<img ", (n) => `data-a${n}=/i${n}.jpg `, ">"),
  "a box with many attributes": shape("<div ", (n) => `data-a${n}=/l${n}.jpg `, ">", image),
  "a box with a long class": shape(
    `<div class="`,
    (n) => `c${n} `,
    `">`,
    (n) => `<a href=/p${n}>${image(n)}</a>`,
  ),
  "a long link around many": shape(`<a href="/${"a".repeat(8000)}" title="`, () => "a ", `">`, image),
  "sources and images": shape("<picture>", (n) => `<source srcset=/s${n}.jpg>`, image),
  "images and captions": shape("<figure>", image, () => "<figcaption>a</figcaption><time datetime=2020></time>"),
  "a menu without end": shape(image(0), (n) => `<a href=/l${n}.jpg>${100 + (n % 9000)}x${100 + (n >> 3)}</a>`),
  "many menus": shape(image(0), (n) => `<a href=/l${n}.jpg>Original</a>`),
  "nested JSON": shape(
    "<script>",
    () => '{"sizes":[',
    (n) => `"/i${n}.jpg",`,
    "</script>",
  ),
  "a JSON list": shape("<script>a={images:[", (n) => `"/i${n}.jpg",`, "]}</script>"),
  "a JSON list of sizes": shape("<script>a={sizes:[", (n) => `{url:"/i${n}.jpg"},`, "]}</script>"),
  "a JSON object": shape("<script>a={", (n) => `k${n}:"/i${n}.jpg",`, "}</script>"),
  "JSON under a long key": shape(
    "<script>",
    () => "k",
    ":[",
    (n) => `{url:"/i${n}.jpg"},`,
    "]</script>",
  ),
  "many scripts": shape((n) => `<script>a="/i${n}.jpg"</script>`),
  "many rules": shape("<style>", (n) => `.c${n}{background:url(/i${n}.jpg)}`, "</style>"),
  "a long selector with many images": shape(
    "<style>",
    (n) => `.c${n},`,
    "a{background:",
    (n) => `url(/i${n}.jpg),`,
  ),
  "nested rules": shape("<style>", () => "a{background:url(/a.jpg);"),
  "feed, nested": shape("<rss>", () => "<item>"),
  "feed, stray end tags": shape(
    "<rss>",
    () => "<a>",
    () => "</b>",
  ),
  "feed, a sitemap": shape("<urlset>", (n) => `<url><loc>https://a.example/p${n}</loc></url>`),
};
