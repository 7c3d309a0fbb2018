// What must hold of each parser, for any input. The tests try a few hundred inputs, and bench/fuzz many more.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Parser } from "htmlparser2";
import { readCss } from "../../src/extract/css.ts";
import { isFeed, readFeed } from "../../src/extract/feeds.ts";
import { parseHtml } from "../../src/extract/html.ts";
import { type Literal, readLiterals } from "../../src/extract/literals.ts";
import { pairUp } from "../../src/extract/pairing.ts";
import { type Findings, ROLE } from "../../src/extract/types.ts";
import { Bytes } from "../../src/images/formats/bytes.ts";
import { structureOf } from "../../src/images/formats/index.ts";
import { isSvg, sniffRaster } from "../../src/images/formats/sniff.ts";
import { probe } from "../../src/images/probe.ts";
import { decodeDataUrl } from "../../src/urls/inline.ts";
import { pageKey } from "../../src/urls/page-key.ts";
import { resolveUrl } from "../../src/urls/resolve.ts";
import { scopeOf } from "../../src/urls/scope.ts";
import { photo } from "../support/photos.ts";
import { awkwardText, awkwardUrl } from "../support/properties.ts";
import { behaviourOf, findingsOf, findingsOfFeed, PAGE, readingsOf } from "./parsers.ts";

const list = <T>(item: fc.Arbitrary<T>, maxLength: number) => fc.array(item, { maxLength, size: "max" });
const oneOf = (words: string) => fc.constantFrom(...words.split(" "));
const soup = (...pieces: fc.Arbitrary<string>[]) => list(fc.oneof(...pieces), 40).map((all) => all.join(""));

const imagePath = fc.tuple(fc.nat(6), oneOf(".jpg -300x200.jpg _l.jpg .webp")).map(([n, end]) => `/i/${n}${end}`);
const code = soup(
  oneOf(
    `{ } [ ] , : ; " ' \` \\ // /* */ \n = sizes: url: width:300 thumb: srcset: author: "@type":"ImageObject" __proto__:`,
  ),
  imagePath.map((path) => `"${path}"`),
  imagePath.map((path) => `"${path} 300w, /i/9.jpg 900w"`),
);
const css = soup(
  oneOf(`{ } ( ) ; , " ' \\ /* */ .a #b @import @media background: url( image-set( 2x`),
  imagePath.map((path) => `url(${path})`),
);
const attribute = fc
  .tuple(
    oneOf(
      "src srcset href data-src data-srcset data-full data-x-src style class id alt rel width height poster srcdoc content property as imagesrcset datetime onclick constructor",
    ),
    fc.oneof(imagePath, imagePath, awkwardText, code, css, oneOf("logo card license og:image image 32 /post //")),
  )
  .map(([name, value]) => ` ${name}="${value.replaceAll('"', "&quot;")}"`);
const tagName = oneOf(
  "img img a a picture source figure figcaption article div li nav p br meta link base time noscript svg image iframe form",
);
const markup = soup(
  fc.tuple(tagName, list(attribute, 3)).map(([name, attributes]) => `<${name}${attributes.join("")}>`),
  tagName.map((name) => `</${name}>`),
  oneOf("Original 1920x1080 Large Next < <!-- --> &amp; &#0; <![CDATA["),
  fc.oneof(
    code.map((text) => `<script>${text}</script>`),
    css.map((text) => `<style>${text}</style>`),
  ),
);
const feed = soup(
  oneOf(
    "<item> </item> <url> </url> <loc> </loc> <sitemap> <image:loc> </image:loc> <description> </description> <![CDATA[ ]]>",
  ),
  imagePath.map((path) => `<media:content url="${path}"/>`),
  awkwardText,
);

const urlsOf = ({ pictures }: Pick<Findings, "pictures">) =>
  pictures.flatMap(({ sets }) => sets.flat().map(({ url }) => url));

function assertUsable(findings: Findings): void {
  for (const { url } of findings.links) assert.match(new URL(url).protocol, /^https?:$/);
  for (const url of urlsOf(findings)) assert.match(url, /^(?:https?:\/\/|data:|blob:)/);
  for (const { sets } of findings.pictures) assert(sets.length > 0 && sets.every((set) => set[0]?.spare === false));
}

const stringsOf = ({ fields, children }: Literal): string[] => [
  ...fields.map(({ value }) => value),
  ...children.flatMap(stringsOf),
];

const mention = fc.record({
  url: imagePath.map((path) => `https://a.example${path}`),
  role: fc.constantFrom(...Object.values(ROLE)),
});

const FORMATS = ["jpeg", "png", "webp", "gif"] as const;
const OTHER_STARTS = [
  "\0\0\0\x10ftypavif\0\0\0\0",
  "\xff\x0a",
  "\0\0\0\x0cJXL \r\n\x87\n",
  "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0",
  "\0\0\x01\0\x01\0",
  "<?xml ",
];
const photographs = await Promise.all(FORMATS.map((format) => photo("moor", 48, { format })));
const imageStart = fc.constantFrom(
  ...photographs,
  ...OTHER_STARTS.map((start) => Buffer.from(start.padEnd(96, "\0"), "latin1")),
);

export const PROPERTIES = {
  "any markup gives usable links and pictures": fc.property(markup, (html) => {
    assertUsable(findingsOf(html));
    assert.equal(behaviourOf(html).kind.length, 40);
  }),

  "every element's parent comes before it": fc.property(markup, (html) =>
    parseHtml(html).every(({ parent }, index) => parent >= -1 && parent < index),
  ),

  "markup reads the same however deep it lies": fc.property(
    markup,
    fc.integer({ min: 230, max: 260 }),
    (html, depth) => {
      const deep = "<span>".repeat(depth) + html;
      const expected: unknown[] = [];
      new Parser({ onopentag: (tag, attrs) => void expected.push([tag, attrs]) }).end(deep);
      assert.deepEqual(
        parseHtml(deep).map(({ tag, attrs }) => [tag, attrs]),
        expected,
      );
    },
  ),

  "an image is found whatever else its attributes say": fc.property(list(attribute, 4), (attributes) =>
    urlsOf(findingsOf(`<img src="/moor.jpg"${attributes.join("")}>`)).includes("https://a.example/moor.jpg"),
  ),

  "every link of a menu of sizes is found": fc.property(
    list(fc.tuple(imagePath, oneOf("Original Large Small 1920x1080 800×600")), 12),
    (menu) => {
      const found = urlsOf(
        findingsOf(`<img src=/a.jpg>${menu.map(([url, label]) => `<a href="${url}">${label}</a>`).join("")}`),
      );
      return menu.every(([url]) => found.includes(`https://a.example${url}`));
    },
  ),

  "pairing loses no picture that is shown by itself, and invents none": fc.property(
    list(
      fc.record({
        same: fc.array(mention, { minLength: 1, maxLength: 3 }),
        maybe: list(mention, 2),
        element: fc.nat(),
      }),
      12,
    ),
    (sightings) => {
      const found = new Set(urlsOf({ pictures: pairUp(sightings, new Map()) }));
      assert(
        found.isSubsetOf(new Set(sightings.flatMap(({ same, maybe }) => [...same, ...maybe].map(({ url }) => url)))),
      );
      for (const { same, maybe } of sightings) assert(same.length + maybe.length > 1 || found.has(same[0]!.url));
    },
  ),

  "a CSS rule is read after any others": fc.property(list(fc.tuple(oneOf(".a #b a:hover"), imagePath), 6), (rules) => {
    const { images } = readCss(
      rules.map(([selector, url]) => `${selector} { color: red; background: url("${url}") }`).join("/* } */"),
    );
    assert.deepEqual(
      images.map(({ selector, options }) => [selector, options[0]?.url]),
      rules.map((rule) => [...rule]),
    );
  }),

  "broken CSS and code give usable pictures": fc.property(css, code, (sheet, script) =>
    assertUsable(findingsOf(`<p class=a id=b><style>${sheet}</style><script>${script}</script>`)),
  ),

  "a string is read back from any JSON": fc.property(fc.jsonValue(), awkwardText, (other, text) => {
    const wanted = `/${text.replaceAll(/[\b\f]/g, "")}`;
    return stringsOf(readLiterals(JSON.stringify([other, { url: wanted }, other]))).includes(wanted);
  }),

  "any feed gives usable links and pictures": fc.property(feed, (xml) => assertUsable(findingsOfFeed(`<rss>${xml}`))),

  "a sitemap index is read back": fc.property(list(awkwardUrl, 5), (urls) => {
    const entries = urls.map((url) => `<sitemap><loc>${url.replaceAll("&", "&amp;")}</loc></sitemap>`);
    const xml = `<?xml version="1.0"?><!-- <made> by hand --><sitemapindex>${entries.join("\n")}</sitemapindex>`;
    assert(isFeed(xml));
    assert.deepEqual(readFeed(xml, PAGE).sitemaps, urls);
  }),

  "a reference resolves to a web URL or to nothing, in any encoding": fc.property(
    awkwardText,
    oneOf("utf-8 shift_jis windows-1252"),
    (reference, encoding) => /^https?:\/\//.test(resolveUrl(reference, PAGE, encoding) ?? PAGE),
  ),

  "a page's key ignores tracking, and a seed is in its own scope": fc.property(awkwardUrl, (href) => {
    const [url, tracked] = [new URL(href), new URL(href)];
    tracked.search += "&utm_source=mail";
    assert.equal(pageKey(tracked.href), pageKey(href));
    assert(scopeOf("auto", url).covers(url, false));
    assert(!scopeOf("auto", url).covers(new URL("https://b.example/"), true));
    assert.doesNotThrow(() => readingsOf(href));
  }),

  "a data URL is read back": fc.property(fc.uint8Array(), (array) => {
    const bytes = Buffer.from(array);
    assert.deepEqual(decodeDataUrl(`data:image/png;base64,${encodeURIComponent(bytes.toString("base64"))}`), bytes);
    assert.deepEqual(decodeDataUrl(`data:image/png,${bytes.toString("hex").replaceAll(/../g, "%$&")}`), bytes);
  }),

  "the start of an image gives its true size or none": fc.property(
    fc.constantFrom(...photographs),
    fc.nat(900),
    (file, length) => {
      const { width, height } = probe(file.subarray(0, length)) ?? { width: 48, height: 32 };
      return width === 48 && height === 32;
    },
  ),

  "a damaged header gives a positive size or none": fc.property(
    imageStart,
    list(fc.tuple(fc.nat(95), fc.nat(255)), 8),
    fc.nat(900),
    (file, edits, length) => {
      const damaged = Buffer.from(file.subarray(0, length));
      for (const [at, value] of edits) damaged[at] = value;
      const { width = 1, height = 1 } = probe(damaged) ?? {};
      assert(width > 0 && height > 0);
      const bytes = new Bytes(damaged);
      const type = sniffRaster(bytes);
      assert.doesNotThrow(() => (type ? structureOf(type, bytes) : isSvg(bytes)));
    },
  ),
};
