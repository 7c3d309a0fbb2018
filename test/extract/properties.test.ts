import * as fc from "fast-check";
import { expect, test } from "vitest";
import { RUNS } from "../support/properties.ts";
import { findingsOf, findingsOfFeed } from "./parsers.ts";
import { PROPERTIES } from "./properties.ts";

test.for(Object.entries(PROPERTIES))("%s", async ([, property]) => {
  await fc.assert<unknown>(property, { ...RUNS, numRuns: 150 });
});

test("thumbnails keep their links where no box is ever closed", () => {
  const html = Array.from({ length: 2000 }, (_, n) => `<div><a href="/post/${n}"><b><img src="/${n}.jpg"></b></a>`);
  const { pictures } = findingsOf(html.join(""));
  expect(pictures.map(({ link }) => link)).toEqual(html.map((_, n) => `https://a.example/post/${n}`));
});

test("an entry is found at any depth of a feed", () => {
  const { links } = findingsOfFeed(`<urlset>${"<group>".repeat(50_000)}<url><loc>https://a.example/deep</loc></url>`);
  expect(links.map(({ url }) => url)).toEqual(["https://a.example/deep"]);
});

test("a page beyond a limit keeps what came first, and names the limit", () => {
  const { pictures, cutShort } = findingsOf(`<img src="/fox.jpg">${"<br>".repeat(1_000_000)}<img src="/owl.jpg">`);
  expect(pictures.map(({ sets }) => sets[0]?.[0]?.url)).toEqual(["https://a.example/fox.jpg"]);
  expect(cutShort).toBe("it has more than 1,000,000 elements");
});
