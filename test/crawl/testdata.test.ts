import { expect, test } from "vitest";
import { images, page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { serve, type Routes } from "../support/site.ts";
import { hasTestdata, imageBytes, imageCases, NO_TESTDATA, robotsCases, srcsetCases } from "../support/testdata.ts";
import { trial } from "../support/trial.ts";

const LONG = { timeout: 60_000 };

test("every test image is saved with its real type and displayed size", LONG, async ({ skip }) => {
  skip(!hasTestdata, NO_TESTDATA);
  const cases = Object.entries(imageCases());
  await using run = await trial({
    "/": page(images(...cases.map(([path]) => `/${path}`))),
    ...Object.fromEntries(cases.map(([path]) => [`/${path}`, imageBytes(path)])),
  });
  await run.crawl({ minArea: 1, dedupe: "none", keepFurniture: true });

  const records = Object.fromEntries((await run.records()).map((record) => [record.url, record]));
  const expected = cases.map(([path, { type, displayWidth: width, displayHeight: height, sharp }]) => [
    run.site.url(`/${path}`),
    { status: "saved", type, width, height, verified: sharp === "decodes" ? "decoded" : "header" },
  ]);
  expect(records).toMatchObject(Object.fromEntries(expected));
  expect(await run.paths()).toHaveLength(cases.length);
});

test("every srcset case gives its candidate, and an invalid one gives nothing", LONG, async ({ skip }) => {
  skip(!hasTestdata, NO_TESTDATA);
  const routes: Routes = {};
  const wanted: string[] = [];
  const tags = srcsetCases().map(({ input, expected }, index) => {
    // The cases use empty data: URLs. A path in the scheme's place keeps their commas, and can be served.
    const local = (text: string) => text.replaceAll("data:", `/case${index}/x`);
    const { pathname } = new URL(local(expected ?? "data:,a"), "http://127.0.0.1/");
    routes[pathname] = () => photo(pathname, 120);
    if (expected !== null) wanted.push(pathname);
    return `<img srcset="${local(input).replaceAll("&", "&amp;").replaceAll('"', "&quot;")}">`;
  });
  await using run = await trial({ ...routes, "/": page(tags.join("")) });
  await run.crawl({ dedupe: "exact", keepFurniture: true });
  expect(await run.saved()).toEqual(wanted.sort());
});

test("every standard robots.txt case is obeyed", LONG, async ({ skip }) => {
  skip(!hasTestdata, NO_TESTDATA);
  await using stack = new AsyncDisposableStack();
  const rows = [];
  for (const each of robotsCases().filter(({ level }) => level === "standard")) {
    // We take the place of the case's crawler, in capitals where it tests that names ignore case.
    const robots = each.robots.replaceAll(new RegExp(each.agent, "gi"), (name) =>
      name === each.agent ? "bowerbird" : "BOWERBIRD",
    );
    const site = stack.use(await serve({ "/robots.txt": robots, "*": page("Open") }));
    rows.push({ each, site, path: each.url.replace(/^https?:\/\/[^/]+/, "") });
  }
  await using run = await trial({});
  await run.crawl({ seeds: rows.map(({ site, path }) => site.url(path)) });

  const wrong = rows.filter(({ each, site, path }) => {
    const asked = site.requests.some(({ url }) => url !== "/robots.txt" || url === path);
    return asked !== each.allowed;
  });
  expect(wrong.map(({ each }) => each)).toEqual([]);
});
