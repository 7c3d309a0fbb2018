import { expect, test } from "vitest";
import { resolveSettings } from "../../dist/settings/resolve.js";

test.each([
  "button.more, a[rel=next]",
  'main > .a\\:b ~ [href$="/x)" i]',
  "li:nth-child(2n + 1 of .shown):not(.ad, #top)",
  "figure:has(> img)",
  "*",
])("%s is a selector", (within) => {
  expect(resolveSettings("crawl", { within }).within).toBe(within);
});

test.each([
  "text=More",
  "div >> button",
  'button:has-text("More")',
  "a:visible",
  "//div[@id='x']",
  "#1st",
  ".2col",
  "> img",
  "a,",
  "a[href=/x]",
  "a[href",
  "p::before",
  "a:not(:contains(x))",
])("%s is refused", (selector) => {
  expect(() => resolveSettings("crawl", { click: selector })).toThrow(/^--click takes .*CSS/);
  expect(() => resolveSettings("crawl", { within: selector })).toThrow(/^--within takes .*CSS/);
});

test("--within without a browser is refused, also for one host", () => {
  expect(() => resolveSettings("crawl", { within: "main", render: "never" })).toThrow("--within needs the browser");
  const hosts = { "example.com": { within: "main" } };
  expect(() => resolveSettings("crawl", { render: "never", hosts })).toThrow("for example.com");
});
