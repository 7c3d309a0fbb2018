import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { wander } from "../../dist/index.js";
import { readHostLists } from "../../dist/targets/host-list.js";
import { readTargets } from "../../dist/targets/read-targets.js";
import { readWeights } from "../../dist/targets/weights-file.js";
import { scratch } from "../cli/bowerbird.ts";
import { slowestOn } from "../support/properties.ts";

const example = (name: string) => readFileSync(join(import.meta.dirname, "../../seeds", name), "utf8");

function file(content: string | Buffer): string {
  const path = join(scratch(), "list.txt");
  writeFileSync(path, content);
  return path;
}

const SAVED_AS: Record<string, (text: string) => string | Buffer> = {
  "it is": (text) => text,
  "UTF-8 with a BOM": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "blank lines and spaces": (text) => text.replaceAll("\n", " \n\n\t\n").replaceAll("\t", "   "),
};

test.for(Object.keys(SAVED_AS))("the example files mean the same, saved as %s", async (way) => {
  const saved = (name: string) => file(SAVED_AS[way]!(example(name)));
  const targets = await readTargets([], [saved("wander.txt")]);
  const weights = await readWeights(saved("weights.tab"));
  const isBlocked = await readHostLists([saved("blocked-hosts.txt")]);

  expect(targets.map(({ url, weight }) => `${url.host} ${weight}`)).toEqual([
    "example.com 30",
    "example.org 15",
    "example.net undefined",
  ]);
  const urls = ["/", "/Full/a_thumb.png", "/cart", "/a"].map((path) => `https://a.test${path}`);
  expect(urls.map((url) => weights.of({ url: [url] }))).toEqual([8, expect.closeTo(0.6), 0, 1]);
  expect(weights.of({ text: ["Our Privacy Policy"] })).toBe(0);
  expect(["x.ads.example.com", "example.com", "pixel.example.net"].map(isBlocked)).toEqual([true, false, true]);
});

test("a hosts file does not block the machine that it names", async () => {
  const isBlocked = await readHostLists([file("127.0.0.1 localhost\n::1 ip6-localhost\n0.0.0.0 bücher.example")]);
  expect(["localhost", "xn--bcher-kva.example"].map(isBlocked)).toEqual([false, true]);
});

test("a pattern that would backtrack for ever takes linear time", async () => {
  const weights = await readWeights(file("^(a+)+b$ 0 # nested\n(a|aa)*c\\Z 2"));
  expect(slowestOn(["a"], (text) => weights.of({ url: [text] }))).toBeLessThan(2000);
  expect(weights.of({ url: ["aac"] })).toBe(2);
});

test.for([
  ["weights", "a 1\n\nthumb", /list\.txt, line 3: "thumb" has no weight/],
  ["weights", "a\t0,5", /line 1: "0,5" is not a weight/],
  ["weights", "a\t-1", /line 1: "-1" is not a weight/],
  ["weights", "# note\n(a 1", /line 2: The pattern "\(a" is not a valid pattern/],
  ["weights", "a(?!b) 1", /line 1: .*no lookahead/],
  ["weights", Buffer.from("a 1", "utf16le"), /UTF-16 with no byte order mark/],
  ["blockHosts", "example.com/path", /line 1: .* is not a domain/],
  ["inputFile", "http://127.0.0.1:9/ many", /line 1: Only a weight/],
] as const)("a bad %s file, %j, is refused before a folder is made", async ([option, content, message]) => {
  const dir = join(scratch(), "out");
  await expect(wander({ seeds: ["http://127.0.0.1:9/"], dir, [option]: file(content) })).rejects.toThrow(message);
  expect(existsSync(dir)).toBe(false);
});

test.for([
  [{ balance: "log,5" }, /--balance takes a curve alone or with two bounds/],
  [{ balance: "linear,9,2" }, /Put the lower one first/],
  [{ balance: "lineal" }, /Did you mean linear/],
  [{ inputFile: "no-such-seeds.md" }, /seed file .*no-such-seeds.md does not exist/],
  [{}, /nothing to crawl/],
] as const)("%j is refused", async ([options, message]) => {
  await expect(wander({ ...options, dir: scratch() })).rejects.toThrow(message);
});
