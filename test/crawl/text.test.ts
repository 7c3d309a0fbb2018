import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { why } from "../../dist/index.js";
import { images, links, page } from "../support/markup.ts";
import { dataUrl, photo } from "../support/photos.ts";
import { typed } from "../support/site.ts";
import { trial } from "../support/trial.ts";

/** It cannot be compressed into an index entry. */
const noise = (length: number) => hash("shake128", "noise", { outputEncoding: "hex", outputLength: length / 2 });

test("NUL, half a surrogate pair and SQL in a page's words cost no picture, and no record", async () => {
  const words = String.raw`a\u0000b\ud800c\\u0000 '); drop table pages; -- :job $1`;
  const data = `{"@type": "ImageObject", "contentUrl": "/oak.jpg", "caption": "${words}", "name": "${words}"}`;
  await using run = await trial({
    "/": page(
      images("/oak.jpg", await dataUrl(photo("inline"))) + links("/nul"),
      `<script type="application/ld+json">${data}</script>`,
    ),
    "/nul": `<title>a\0b</title><img src="/elm.jpg" alt="c\0d">`,
    "/robots.txt": typed("text/plain", "User-agent: *\n# \0\nDisallow: /private"),
    "/oak.jpg": photo("oak"),
    "/elm.jpg": photo("elm"),
  });
  expect(await run.crawl()).toMatchObject({ ok: true, saved: 3 });
  const { caption, alt, title } = (await run.record("/oak.jpg"))!;
  expect(caption ?? alt ?? title).toMatch(/^a.?b\uFFFDc\\u0000 '\); drop table pages; -- :job \$1$/);
  expect(await run.record("/elm.jpg")).toMatchObject({ status: "saved", alt: expect.stringMatching(/^c.?d$/) });
});

test("URLs that differ only after thousands of characters are told apart, and fetched once", async () => {
  const long = (name: string, n: number) => `/${name}?q=${noise(6000)}${n}`;
  await using run = await trial({
    [long("start", 0)]: page(links(long("page", 1), long("page", 2), long("page", 1))),
    [long("page", 1)]: page(images(long("a.jpg", 1), long("a.jpg", 2))),
    [long("page", 2)]: page(images(long("a.jpg", 2))),
    [long("a.jpg", 1)]: photo("one"),
    [long("a.jpg", 2)]: photo("two"),
  });
  const seeds = [run.site.url(long("start", 0))];
  expect(await run.crawl({ seeds, scope: "host" })).toMatchObject({ ok: true, pages: 3, saved: 2 });
  expect([long("page", 1), long("a.jpg", 2)].map(run.site.hits)).toEqual([1, 1]);
  for (const [path, status] of [
    [long("page", 2), "read"],
    [long("a.jpg", 1), "saved"],
  ] as const)
    expect((await why(run.place, run.site.url(path))).stories).toMatchObject([{ status }]);
});
