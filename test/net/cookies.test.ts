import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../../src/errors.ts";
import { readCookieFile } from "../../src/net/cookie-file.ts";
import { CookieStore } from "../../src/net/cookies.ts";
import { awkwardText, RUNS } from "../support/properties.ts";
import { answerOk, get, openNet, serve } from "./harness.ts";

const FILE = [
  "# Netscape HTTP Cookie File",
  "",
  "#HttpOnly_.a.example\tTRUE\t/\tFALSE\t4102444800\tsession\tsecret",
  "www.a.example\tFALSE\t/\tFALSE\t0\ttheme\tdark blue",
  "www.a.example\tFALSE\t/\tFALSE\t0\tempty\t",
  "www.a.example\tFALSE\t/\tFALSE\t1000\told\tgone",
  "b.example\tFALSE\t/\tFALSE\t0\tsession\tother",
  "",
].join("\n");

async function read(content: string | Buffer) {
  await using folder = await mkdtempDisposable(join(tmpdir(), "bowerbird-"));
  const path = join(folder.path, "cookies.txt");
  await writeFile(path, content);
  return await readCookieFile(path);
}

test.each([
  ["as exported", FILE],
  ["with CRLF and a byte order mark", `\ufeff${FILE.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${FILE}`, "utf16le")],
  ["with spaces for tabs", FILE.replaceAll("\t", "    ")],
])("a cookies.txt %s sends each cookie to its own hosts", async (_, content) => {
  const site = await serve(answerOk);
  const net = openNet();
  net.cookies.add(await read(content));
  for (const host of ["www.a", "cdn.a", "b", "sub.b"]) await get(net, `http://${host}.example:${site.port}/`);
  expect(site.requests.map(({ headers }) => headers.cookie)).toEqual([
    "theme=dark blue; empty=; session=secret",
    "session=secret",
    "session=other",
    undefined,
  ]);
});

test.each([
  ["# comment\nsession=secret", /cookies\.txt, line 2: .*seven fields/],
  ["a.example\tTRUE\t/\tFALSE\tnever\tsession\tsecret", /line 1: .*Unix seconds/],
  ['[{"name":"session","value":"secret"}]', /is JSON/],
  ["# Netscape HTTP Cookie File\n", /holds no cookies/],
])("%j is refused without showing the secret", async (content, message) => {
  const error: unknown = await read(content).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(String(error)).toMatch(message);
  expect(String(error)).not.toContain("secret");
});

test("a missing cookie file is a usage error", async () => {
  await expect(readCookieFile(join(tmpdir(), "no-such-folder", "cookies.txt"))).rejects.toThrow(/does not exist/);
});

test("any file gives cookies or a usage error", async () => {
  const field = fc.oneof(awkwardText, fc.constantFrom("a.example", "TRUE", "/", "0"));
  const property = fc.asyncProperty(fc.array(field, { maxLength: 8 }), async (fields) => {
    const outcome: unknown = await read(fields.join("\t")).catch((thrown: unknown) => thrown);
    expect(Array.isArray(outcome) || outcome instanceof UsageError).toBe(true);
  });
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});

test("a cookie set by a redirect goes with the next hop", async () => {
  const site = await serve(({ headers }, response) => {
    if (!headers.cookie) response.writeHead(302, { location: "/", "set-cookie": ["a=1", "b=2"] });
    response.end(headers.cookie);
  });
  expect((await get(openNet(), site.origin)).text).toBe("a=1; b=2");
});

test("a subresource feeds the jar, but sends only what the browser chose", async () => {
  const site = await serve(({ headers }, response) => response.setHeader("set-cookie", "a=1").end(headers.cookie));
  const net = openNet();
  expect((await get(net, site.origin, { kind: "subresource", headers: { cookie: "own=1" } })).text).toBe("own=1");
  expect((await get(net, site.origin, { kind: "subresource" })).text).toBe("");
  expect((await get(net, site.origin, { kind: "image" })).text).toBe("a=1");
  expect(net.cookies.has(new URL(site.origin))).toBe(true);
});

test("the version grows only with a real change", () => {
  const jar = new CookieStore();
  const url = new URL("https://a.example/");
  const lines = ["a=1; Max-Age=900", "a=1; Max-Age=901", "a=2; Max-Age=900", "a=; Max-Age=0", "a=; Max-Age=0"];
  const versions = lines.map((line) => {
    jar.receive([line], url);
    jar.add(jar.list());
    return jar.version;
  });
  expect(versions).toEqual([1, 1, 2, 3, 3]);
  expect(jar.list()).toEqual([]);
});

test.each([
  ["a=1; Path=/; Domain=a.co.uk", "https://cdn.a.co.uk/", true],
  ["a=1; Path=/; Domain=co.uk", "https://b.co.uk/", false],
  ["a=1; Path=/; Domain=b.co.uk", "https://b.co.uk/", false],
  ["a=1; Path=/", "https://sub.www.a.co.uk/", false],
  ["a=1", "https://www.a.co.uk/album/2", true],
  ["a=1", "https://www.a.co.uk/albums", false],
  ["a=1; Path=/; Secure", "http://www.a.co.uk/", false],
  ["a=1; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "https://www.a.co.uk/", false],
  ["__Host-a=1; Path=/; Secure; Domain=a.co.uk", "https://www.a.co.uk/", false],
])("whether %s reaches %s: %s", (line, url, sent) => {
  const jar = new CookieStore();
  jar.receive([line], new URL("https://www.a.co.uk/album/1"));
  expect(jar.has(new URL(url))).toBe(sent);
});
