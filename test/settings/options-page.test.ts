import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OPTIONS_PAGE, optionsPage } from "../../scripts/write-options.ts";

test("docs/options.md is current (npm run docs writes it)", async () => {
  expect(readFileSync(OPTIONS_PAGE, "utf8").replaceAll("\r\n", "\n")).toBe(await optionsPage());
});
