import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checksumKey, isChecksumFile, readChecksums } from "../../src/extract/listings/checksums.ts";
import { readListing } from "../../src/extract/listings/listing.ts";

const PAGE = new URL("http://files.example/pub/");
const urlsOf = (text: string, page = PAGE) => readListing(page, text).entries.map(({ url }) => url);

test("IIS puts the date and size before a link that starts with a slash", () => {
  const html = `<title>files.example - /pub/</title><pre><A HREF="/">[To Parent Directory]</A><br><br>
 3/4/2020 12:06 AM  &lt;dir&gt; <A HREF="/pub/old/">old</A><br> Friday, May 1, 2020  5:06 PM  912 <A HREF="/pub/7.zip">7.zip</A><br></pre>`;
  expect(readListing(PAGE, html).entries).toEqual([
    { url: `${PAGE}old/`, kind: "directory", modified: Date.UTC(2020, 2, 4, 0, 6) },
    { url: `${PAGE}7.zip`, kind: "file", modified: Date.UTC(2020, 4, 1, 17, 6), size: { bytes: 912, margin: 0 } },
  ]);
});

test("any other page gives the links below it, once each, and its next page", () => {
  const hrefs = [
    "..",
    "./",
    "?C=N;O=D",
    "/public/x",
    "//other.example/pub/x",
    "a.zip#top",
    "%61.zip",
    "d/?C=M;O=A",
    "get?id=2",
  ];
  const html = `${hrefs.map((href) => `<a href="${href}">x</a>`).join("")}<a rel=next href="?page=2">more</a>`;
  expect(urlsOf(html)).toEqual([`${PAGE}%61.zip`, `${PAGE}d/`, `${PAGE}get?id=2`]);
  expect(readListing(PAGE, html)).toMatchObject({ format: "links", next: `${PAGE}?page=2` });
});

test("a bucket gives keys and prefixes, and pages in both versions", () => {
  const bucket = (more: string) => `<?xml version="1.0"?>\n<ListBucketResult xmlns="x"><Prefix>a/</Prefix>${more}
    <Contents><Key>a/</Key><Size>0</Size></Contents><CommonPrefixes><Prefix>a/b c/</Prefix></CommonPrefixes>
    <Contents><Key>a/x&amp;y</Key><LastModified>2020-03-04T05:06:07.000Z</LastModified><Size>9</Size></Contents>
    </ListBucketResult>`;
  const page = new URL("http://s3.example/bucket?prefix=a%2F");
  const modified = Date.UTC(2020, 2, 4, 5, 6, 7);
  expect(readListing(page, bucket(""))).toEqual({
    format: "s3",
    entries: [
      { url: "http://s3.example/bucket?prefix=a%2Fb%20c%2F", kind: "directory" },
      { url: "http://s3.example/bucket/a/x%26y", kind: "file", size: { bytes: 9, margin: 0 }, modified },
    ],
  });
  const more = "<IsTruncated>true</IsTruncated>";
  const { next } = readListing(page, bucket(more));
  expect(next).toBe(`${page}&marker=a%2Fx%26y`);
  expect(readListing(new URL(next!), bucket(more)).next).toBeUndefined();
  const token = `${more}<NextContinuationToken>t+1=</NextContinuationToken>`;
  expect(readListing(page, bucket(token)).next).toBe(`${page}&continuation-token=t%2B1%3D`);
});

test("no link or name leads out of the directory", async () => {
  const piece = fc.constantFrom("..", ".", "/", "%2e", "%2F", "\\", "?", "#", "pub", "a", ":", "@", " ", "é", "\ud800");
  const names = fc.array(fc.string({ unit: piece, maxLength: 6 }));
  const property = fc.property(names, (list) => {
    const html = list.map((name) => `<a href="${name}">x</a>`).join("");
    const json = JSON.stringify(list.map((name) => ({ name, type: "file" })));
    for (const url of [...urlsOf(html), ...urlsOf(json)])
      expect(new URL(url).href).toMatch(/^http:\/\/files\.example\/pub\/./);
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});

test.for(["<div>", "</p>", " ", "1", "1-jan-", "&amp;", "<a href=x>y</a>"])(
  "a row of endless %j takes linear time",
  (unit) => {
    const before = process.threadCpuUsage();
    expect(urlsOf(`<pre><a href=x>x</a>${unit.repeat(400_000 / unit.length)}`)).toEqual([`${PAGE}x`]);
    const { user, system } = process.threadCpuUsage(before);
    expect((user + system) / 1000).toBeLessThan(3000);
  },
);

test("checksum files are known by name, and read in GNU, BSD and bare form", () => {
  const names = ["SHA256SUMS", "md5sum.txt", "x-1.0-CHECKSUM", "a.iso.sha512", "SHA256SUMS.gpg", "SHA3SUMS", "sums.c"];
  expect(names.filter((name) => isChecksumFile(new URL(name, PAGE)))).toEqual(names.slice(0, 4));
  const [md5, sha256] = ["a".repeat(32), "B".repeat(64)];
  const text = `\uFEFF${sha256} *./d/a b+\r\n${md5}  d/a b+\nHash: SHA256\nMD5 (c) = ${md5}\n\\${md5}  e\\nf\n${md5}  ../up\n`;
  const weak = { algorithm: "md5", hex: md5 };
  expect([...readChecksums(new URL("SUMS", PAGE), text)]).toEqual([
    [checksumKey(`${PAGE}d/a%20b+`), { algorithm: "sha256", hex: "b".repeat(64) }],
    [checksumKey(`${PAGE}c`), weak],
    [checksumKey(`${PAGE}e%0Af`), weak],
  ]);
  expect([...readChecksums(new URL("a.iso.md5", PAGE), `${md5}\n`)]).toEqual([[checksumKey(`${PAGE}a.iso`), weak]]);
});
