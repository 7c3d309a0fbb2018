import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { page } from "../support/markup.ts";
import { photo } from "../support/photos.ts";
import { trial } from "../support/trial.ts";
import { bowerbird, scratch } from "./bowerbird.ts";

const TOKEN = "header-s3cret-1234";

test("a password, and a stored header that the site echoes, reach no event, nor output of resume, status, why or export", async () => {
  const image = (name: string) => `<img src="/${name}.jpg?t=${TOKEN}" alt="${TOKEN} \u001b[31m">`;
  await using t = await trial({
    "/": page(image("a") + image("b") + image("gone")),
    "/a.jpg": () => photo("a"),
    "/b.jpg": () => photo("b"),
  });
  const seed = t.site.url().replace("//", "//ann:url-s3cret@");
  const events = await Array.fromAsync(t.crawl({ seeds: [seed], header: { "X-Api-Key": TOKEN }, imageCount: 1 }));
  const [home, [saved = ""]] = [scratch(), await t.paths()];

  const resumed = await bowerbird(home, "resume", t.dir, "--json", "--verbose");
  const readers = [
    ["status", "--json"],
    ["why", saved],
    ["why", saved, "--json"],
    ["export"],
    ["export", "--format", "urls"],
  ];
  const read = await Promise.all(readers.map(([command = "", ...rest]) => bowerbird(home, command, t.dir, ...rest)));

  expect(resumed.stdout).toContain("t=[hidden]");
  expect(read.map(({ code }) => code)).toEqual(readers.map(() => 0));
  const log = readFileSync(join(t.dir, ".bowerbird/bowerbird.log"), "utf8");
  for (const text of [
    log,
    JSON.stringify(events),
    ...[resumed, ...read].map(({ stdout, stderr }) => stdout + stderr),
  ]) {
    expect(text).toContain(t.site.url());
    expect(text).not.toContain("s3cret");
    expect(text).not.toContain("\u001b");
  }
});
