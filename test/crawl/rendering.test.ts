import { beforeAll, describe, expect, test } from "vitest";
import { findBrowsers } from "../../dist/index.js";
import { images, links, page } from "../support/markup.ts";
import { paths, photos, range } from "../support/photos.ts";
import type { Routes } from "../support/site.ts";
import { TRAPS } from "../support/traps.ts";
import { crawlEach, IN_BROWSER, trial, type Outcome } from "../support/trial.ts";

const POSTS = 40;

/** Every post loads one script. It builds a gallery only where the markup asks for one. */
function blog(): Routes {
  const routes: Routes = {
    "/": page(links(...range(POSTS).map((n) => `/post/${n}`))),
    "/site.js": `
      const show = (n) => document.querySelector("article").append(Object.assign(new Image(), { src: "/p/built/" + n + ".j" + "pg" }));
      for (const box of document.querySelectorAll("[data-gallery]")) show(box.dataset.gallery);`,
    ...photos("blog", POSTS, 240),
    ...photos("built", 2, 240),
  };
  const galleries = new Map([
    [23, 1],
    [38, 2],
  ]);
  for (const n of range(POSTS)) {
    const gallery = galleries.has(n) ? `<div data-gallery="${galleries.get(n)}"></div>` : "";
    const article = `<article><h1>Day ${n}</h1>${images(`/p/blog/${n}.jpg`)}${gallery}</article>`;
    routes[`/post/${n}`] = page(`${article}<script src="/site.js"></script>`);
  }
  return routes;
}

// Both modes are held to one known answer, which is stricter than holding them to each other.
describe.for(["always", "auto"] as const)("render %s", (render) => {
  let outcomes: Record<string, Outcome>;
  beforeAll(async () => {
    outcomes = await crawlEach(TRAPS, { render });
  }, IN_BROWSER.timeout);

  test.for(Object.entries(TRAPS))("is not fooled by %s", ([name, { expected }]) => {
    expect(outcomes[name]?.saved).toEqual(expected);
  });

  test("finds the few script-built galleries of a long blog", IN_BROWSER, async () => {
    await using run = await trial(blog());
    const report = await run.crawl({ render });
    expect(await run.saved()).toEqual([...paths("blog", POSTS), ...paths("built", 2)].sort());
    expect(report.rendered === POSTS + 1).toBe(render === "always");
  });
});

const fullBrowser = (await findBrowsers()).find(({ headlessShell }) => !headlessShell)?.path;

test.skipIf(!fullBrowser)("a full browser finds what the headless shell finds", IN_BROWSER, async () => {
  const outcomes = await crawlEach(TRAPS, { render: "auto", browser: fullBrowser });
  for (const [name, { expected }] of Object.entries(TRAPS)) expect(outcomes[name]?.saved, name).toEqual(expected);
});

test("at a polite pace, auto also finds what a script decides from the URL alone", IN_BROWSER, async () => {
  const script = `if (location.pathname === "/post/6") document.body.append(Object.assign(new Image(), { src: "/p/rare/1.j" + "pg" }));`;
  await using run = await trial({
    "/": page(links(...range(7).map((n) => `/post/${n}`))),
    ...Object.fromEntries(range(7).map((n) => [`/post/${n}`, page(`<p>A day out</p><script>${script}</script>`)])),
    ...photos("rare", 1),
  });
  await run.crawl({ render: "auto", frequency: 0.25 });
  expect(await run.saved()).toEqual(paths("rare", 1));
});
