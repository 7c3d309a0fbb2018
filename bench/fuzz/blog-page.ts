// Times the work that every page and every picture costs.
import { randomBytes } from "node:crypto";
import { parseHtml } from "../../src/extract/html.ts";
import { areKin } from "../../src/extract/kinship.ts";
import { nearbyKeys } from "../../src/images/lookup-key.ts";
import { behaviourOf, findingsOf } from "../../test/extract/parsers.ts";
import { milliseconds, repeated } from "./shapes.ts";

const RUNS = 500;
const times = (count: number, piece: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => piece(n)).join("");

function figure(stem: string): string {
  const srcset = ["300x200", "768x512", "1024x683", "1536x1024"].map(
    (size) => `${stem}-${size}.jpg ${parseInt(size)}w`,
  );
  return `<figure class="wp-block-image size-large"><a href="${stem}.jpg"><img loading="lazy" width="1024" height="683"
    src="${stem}-1024x683.jpg" alt="The moor" class="wp-image-12" srcset="${srcset.join(", ")}, ${stem}.jpg 2048w"
    sizes="(max-width: 1024px) 100vw, 1024px"></a><figcaption>The moor at dawn</figcaption></figure>`;
}

/** 50 KB, with 6 pictures that no other post has, and 100 links. */
function post(id: number): string {
  const item = (n: number) =>
    `<li class="menu-item menu-item-${n}"><a href="/category/topic-${n}/">Topic ${n}</a></li>`;
  const prose = (
    n: number,
  ) => `<p>${repeated(() => "We walked over the moor &amp; <em>down</em> to the sea, where the boats lay waiting for the tide to turn. ", 900)}
    <a href="https://a.example/2026/${id}/post-${n}/">an earlier walk</a></p>`;
  return `<!doctype html><html><head><title>Post ${id}</title><meta name="author" content="Ada">
    <link rel="stylesheet" href="/style.css"><script>window.settings = {"post": ${id}, "ajax": "/admin-ajax.php"};</script>
    </head><body class="single"><header><nav><ul class="menu">${times(30, item)}</ul></nav></header><main><article class="post">
    ${times(6, (n) => figure(`https://a.example/wp-content/uploads/2026/05/moor-${id}-${n}`))}${times(34, prose)}</article></main>
    <aside><ul>${times(30, (n) => item(30 + n))}</ul></aside></body></html>`;
}

function report<Input>(name: string, make: (n: number) => Input, work: (input: Input) => unknown): void {
  const rounds = Array.from({ length: 4 }, (_, round) => {
    const inputs = Array.from({ length: RUNS }, (_, n) => make(round * RUNS + n));
    return milliseconds(() => inputs.forEach((input) => work(input))) / RUNS;
  });
  console.log(`${name}: ${(1000 * Math.min(...rounds)).toFixed(1)} µs`);
}

console.log(`The page has ${post(0).length} characters.`);
report("parse", post, parseHtml);
report("parse and extract", post, findingsOf);
report("parse and take traits", post, behaviourOf);
report(
  "areKin, of new URLs",
  (n) => `https://a.example/uploads/2026/05/sea-${n}`,
  (stem) => areKin(`${stem}-300x200.jpg`, `${stem}.jpg`),
);
report("nearbyKeys", () => randomBytes(1057), nearbyKeys);
