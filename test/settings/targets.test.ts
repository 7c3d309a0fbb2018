import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTargets } from "../../src/targets/read-targets.ts";
import { scratch } from "../cli/bowerbird.ts";

const read = async (...targets: string[]) => (await readTargets(targets)).map(({ url }) => url.href);

function seedFile(content: string | Buffer): string {
  const path = join(scratch(), "seeds.txt");
  writeFileSync(path, content);
  return path;
}

test.for([
  ["example.com/gallery", ["https://example.com/gallery"]],
  ["localhost:8080/a", ["http://localhost:8080/a"]],
  ["[::1]:8080", ["http://[::1]:8080/"]],
  ["example.com/?tag[]=a[x-y]", ["https://example.com/?tag[]=a[x-y]"]],
  ["example.com/[09-10].jpg", ["https://example.com/09.jpg", "https://example.com/10.jpg"]],
] as const)("%s is a URL", async ([target, urls]) => {
  expect(await read(target)).toEqual(urls);
});

test.for([
  ["seeds.txt", "neither a URL nor an existing file"],
  ["10", "neither a URL nor an existing file"],
  ["file:///pictures", "not a web address"],
  ["https://example.com:99999", "not a valid URL"],
  ["example.com/[9-1]", "runs backwards"],
  ["example.com/[1-99999]/[1-99999]", "the limit is 100,000"],
  [import.meta.dirname, "is a folder"],
] as const)("%s is refused", async ([target, message]) => {
  await expect(read(target)).rejects.toThrow(message);
});

test.for(["utf8", "utf16le"] as const)(
  "a seed file in %s keeps routes and weights, and drops repeats",
  async (code) => {
    const text = '\ufeff# Mine\r\n\r\n"example.com/#/a" 10 # best\r\nexample.org/é\r\nexample.com/#/a\r\n';
    const targets = await readTargets([seedFile(Buffer.from(text, code))]);
    expect(targets.map(({ url, weight }) => [url.href, weight])).toEqual([
      ["https://example.com/#/a", 10],
      ["https://example.org/%C3%A9", undefined],
    ]);
  },
);

test("a bad line is named by its number", async () => {
  await expect(read(seedFile("example.com\n\nmy sites\n"))).rejects.toThrow('line 3: "my sites" is not a URL');
});

test("the example seed file is valid", async () => {
  expect(await read(join(import.meta.dirname, "../../seeds/sites.txt"))).toHaveLength(14);
});
