// Feeds each parser repetitive input at two lengths, and fails where the time grows faster than the length.
import { probe } from "../../src/images/probe.ts";
import { Bytes } from "../../src/images/formats/bytes.ts";
import { structureOf } from "../../src/images/formats/index.ts";
import { isSvg, sniffRaster } from "../../src/images/formats/sniff.ts";
import { decodeDataUrl } from "../../src/urls/inline.ts";
import { behaviourOf, findingsOf, findingsOfFeed, readingsOf, readingsOfText } from "../../test/extract/parsers.ts";
import { milliseconds, repeated, SHAPES } from "./shapes.ts";

type Case = { name: string; input: (length: number) => string; read: (text: string) => unknown; longest?: number };

const LONGEST = Number(process.env.LENGTH ?? 160_000);
const STEP = 8;
/** Linear work grows 8 times and quadratic work 64 times. */
const MAX_GROWTH = 24;

const UNITS = [
  ...`a 1 / . , ; ( [ { \\ ' : - # ? & % é a/ a, 1x _s -1 %41 &w=1 /c_1 a: a=1, url( a{ [[], /*. next &amp; ?nonce`.split(
    " ",
  ),
  ...[" ", "\n", ", ", "1 ", "a.jpg,", "a.jpg 1x,", "has-", "ad1", "url=", "<", "&auth", "java", "/albums/"],
];

const ATTRIBUTES = "src srcset style class alt href rel data-src data-zoom data-images onclick".split(" ");
const IN_PAGE = [
  ...ATTRIBUTES.map((name) => `<a href=/p><img ${name}="§!" src=/a.jpg></a>`),
  `§`,
  `<img src="/§!.jpg" data-full="/b.jpg">`,
  `<img src="data:image/png,§" data-src="/b.jpg">`,
  `<img data-§="/a.jpg">`,
  `<img src=/a.jpg><a class="§" href="/§">§!</a>`,
  `<meta http-equiv=refresh content="url§!"><meta property=og:image content="/og§!"><title>§</title>`,
  `<time datetime="§"></time><img src=/a.jpg>`,
  `<style>§{background:url(/a.jpg)}</style>`,
  `<style>a{background:url(/a.jpg) §}</style>`,
  `<script>§"/a.jpg"</script>`,
  `<script>a={"§":"/a.jpg",b:"/§.jpg"}</script>`,
  `<script type="§">location§</script>`,
];
const IN_URL = ["/§!", "/?§!", "/?w=§!", "/#§", "/image/upload/§", "/image/fetch/§", "/unsafe/§", "/s/files/§"];
const IMAGE_STARTS = [
  "\xff\xd8\xff",
  "\x89PNG\r\n\x1a\n",
  "GIF89a",
  "\0\0\0\x10ftypavif\0\0\0\0",
  "<!DOCTYPE svg",
  "<?",
];

const readPage = (html: string) => [findingsOf(html), behaviourOf(html)];

function readImage(text: string): unknown {
  const buffer = Buffer.from(text, "latin1");
  const bytes = new Bytes(buffer);
  const type = sniffRaster(bytes);
  return [probe(buffer), type ? structureOf(type, bytes) : isSvg(bytes)];
}

function filled(templates: readonly string[], read: Case["read"], longest?: number, units = UNITS): Case[] {
  return templates.flatMap((template) =>
    units.map((unit) => ({
      name: `${JSON.stringify(template)} with ${JSON.stringify(unit)}`,
      input: (length) => template.replaceAll("§", () => repeated(() => unit, length)),
      read,
      longest,
    })),
  );
}

const cases: Case[] = [
  ...Object.entries(SHAPES).map(([name, input]) => ({
    name,
    input,
    read: name.startsWith("feed") ? findingsOfFeed : readPage,
    longest: 5 * LONGEST,
  })),
  ...filled(IN_PAGE, readPage),
  // Longer URLs are refused, so a pattern that backtracks shows only below that limit.
  ...filled(
    IN_PAGE.filter((template) => template.includes("/§")),
    readPage,
    8000,
  ),
  ...filled(IN_URL, (path) => readingsOf(new URL(`https://a.example${path}`).href), 8000),
  ...filled(["§!"], readingsOfText),
  ...filled(["data:image/png;base64,§", "data:§!,"], decodeDataUrl),
  ...filled(["<rss><item><description>§", "<urlset><url><loc>§</loc>"], findingsOfFeed),
  ...filled(
    IMAGE_STARTS.map((start) => `${start}§`),
    readImage,
    64_000,
    ["\0", "\xff", "\0\0\0\x08meta", "[]", "] ", " "],
  ),
];

let faults = 0;
const chosen = cases.filter(({ name }) => name.includes(process.argv[2] ?? ""));
for (const { name, input, read, longest = LONGEST } of chosen) {
  const [short, long] = [input(longest / STEP), input(longest)];
  const time = (text: string) => milliseconds(() => read(text));
  const isSteep = (small: number, large: number) => large > 20 && large > MAX_GROWTH * small;
  try {
    const [small, large] = [time(short), time(long)];
    // A busy machine or a collection of garbage can mislead, so a fault must show three times.
    if (!isSteep(small, large) || (large < 2000 && ![1, 2].every(() => isSteep(time(short), time(long))))) continue;
    console.log(`${name}: ${small.toFixed(1)} ms, then ${large.toFixed(0)} ms`);
  } catch (error) {
    console.log(`${name}: ${String(error)}`);
  }
  faults++;
}
console.log(`${faults} of ${chosen.length} cases grew too fast or threw.`);
process.exitCode = Number(faults > 0);
