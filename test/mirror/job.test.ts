import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { crawl, ignore, mirror, resume } from "../../dist/index.js";
import { RUNS } from "../support/properties.ts";
import { serve, typed } from "../support/site.ts";
import { apache, microsocks } from "./daemons.ts";
import { MODIFIED, noise, scratch } from "./support.ts";
import { copyOf, serveTree } from "./tree-server.ts";

const DAY = 86_400_000;
const png = (width: number) =>
  sharp(noise(width, width * 300), { raw: { width, height: 100, channels: 3 } })
    .png()
    .toBuffer();

test("a second run fetches what changed or went missing, and asks for nothing else", async () => {
  await using site = await serveTree({ "same.txt": "same", "changed.txt": "old", "lost.txt": "lost" });
  const dir = scratch();
  await mirror({ dir, seeds: [`${site.origin}/`] });
  Object.assign(site.files, { "changed.txt": "new", "added.txt": "added" });
  site.dates["changed.txt"] = MODIFIED + DAY;
  rmSync(join(dir, "data", site.host, "lost.txt"));
  expect(await mirror({ dir })).toMatchObject({ ok: true, saved: 3, duplicates: 1 });
  expect(copyOf(dir, site.host)).toEqual(site.files);
  expect(site.hits("same.txt")).toBe(1);
});

test("another program's folder is taken over, but not a file that it left half done", async () => {
  await using site = await serveTree({ "whole.txt": "whole", "half.txt": "half done" });
  const dir = scratch();
  const data = join(dir, "data", site.host);
  mkdirSync(data, { recursive: true });
  for (const name of ["whole", "half"]) {
    writeFileSync(join(data, `${name}.txt`), name);
    utimesSync(join(data, `${name}.txt`), new Date(), new Date(MODIFIED));
  }
  writeFileSync(join(dir, "targets.txt"), `${site.origin}/`);
  expect(await mirror({ dir })).toMatchObject({ saved: 1, duplicates: 1 });
  expect(copyOf(dir, site.host)).toEqual(site.files);
});

test("a target taken out of targets.txt leaves the queue with its markers", async () => {
  await using site = await serveTree({ "a/1.txt": "1", "b/2.txt": "2" });
  const dir = scratch();
  await mirror({ dir, seeds: [`${site.origin}/a/`, `${site.origin}/b/`], indexOnly: true });
  writeFileSync(join(dir, "targets.txt"), `${site.origin}/b/`);
  expect(await resume({ dir })).toMatchObject({ ok: true, pending: 0 });
  expect(copyOf(dir, site.host)).toEqual({ "b/2.txt": "2" });
});

test("error pages and files that fail their checksum are never saved, and resume tries them again", async () => {
  const sums = ["good", "bad"].map((name) => `${hash("sha256", name)}  sub/${name}.txt\n`).join("");
  await using site = await serveTree({
    SHA256SUMS: sums,
    "sub/good.txt": "good",
    "sub/bad.txt": "BAD",
    "down.txt": "up",
  });
  site.intercept = (path, response) => path === "down.txt" && response.writeHead(500).end("<h1>Oops</h1>");
  const dir = scratch();
  expect(await mirror({ dir, seeds: [`${site.origin}/`], retries: 0 })).toMatchObject({
    ok: false,
    failed: { damaged: 1, "http-error": 1 },
  });
  expect(copyOf(dir, site.host)).toEqual({ SHA256SUMS: sums, "sub/good.txt": "good" });

  site.intercept = undefined;
  Object.assign(site.files, { "sub/bad.txt": "new", SHA256SUMS: `${hash("sha256", "new")}  sub/bad.txt` });
  expect(await resume({ dir })).toMatchObject({ ok: true, saved: 2 });
});

test("a packed file stays packed, and a 429 loses nothing", async () => {
  const packed = gzipSync("inside");
  await using site = await serveTree({ "a.tar.gz": packed });
  site.intercept = (path, response) => {
    if (path !== "a.tar.gz") return false;
    if (site.hits(path) === 1) return response.writeHead(429, { "retry-after": "1" }).end();
    return response.writeHead(200, { "content-encoding": "gzip" }).end(packed);
  };
  const dir = scratch();
  expect((await mirror({ dir, seeds: [`${site.origin}/`] })).seconds).toBeGreaterThan(1);
  expect(copyOf(dir, site.host)).toEqual({ "a.tar.gz": packed.toString("latin1") });
});

test("of Apache's listing, only the files are taken, and a directory that contains itself ends", async () => {
  const [served, dir] = [scratch(), scratch()];
  const name = "a name so long that the listing shortens it.txt";
  mkdirSync(join(served, "pub/sub"), { recursive: true });
  for (const path of ["secret.txt", `pub/${name}`, "pub/sub/é.txt"]) writeFileSync(join(served, path), "x");
  symlinkSync("..", join(served, "pub/sub/loop"));
  await using site = await apache(served, "FancyIndexing");
  const report = await mirror({ dir, seeds: [`${site.origin}/pub`] });
  expect(report).toMatchObject({ ok: true, pages: 2, skipped: { "contains-itself": 1 } });
  expect(copyOf(dir, `127.0.0.1:${site.port}`)).toEqual({ [`pub/${name}`]: "x", "pub/sub/é.txt": "x" });
});

test("a target's server says whether it is a file or a directory, whatever its name", async () => {
  await using site = await serveTree({ README: "read me", "v1.x/a.txt": "a" });
  const dir = scratch();
  for (const saved of [2, 0]) {
    expect(await mirror({ dir, seeds: [`${site.origin}/README`, `${site.origin}/v1.x`] })).toMatchObject({
      ok: true,
      saved,
    });
    expect(copyOf(dir, site.host)).toEqual(site.files);
  }
});

test("an untrusted certificate is refused, unless sslVerify is off", async ({ skip }) => {
  const selfSign = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a.example -keyout -";
  const { status, stdout: pem } = spawnSync("openssl", selfSign.split(" "), { encoding: "utf8" });
  skip(status !== 0, "openssl is needed to make a certificate");
  await using server = createServer({ key: pem, cert: pem }, (_, response) => response.end("secret"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const options = { dir: scratch(), seeds: [`https://127.0.0.1:${(server.address() as AddressInfo).port}/a.txt`] };
  expect(await mirror(options)).toMatchObject({ ok: false, saved: 0 });
  expect(await mirror({ ...options, sslVerify: false })).toMatchObject({ ok: true, saved: 1 });
});

test("a bucket is read to its last page", async () => {
  const page = (key: string, more: boolean) =>
    typed(
      "application/xml",
      `<ListBucketResult><IsTruncated>${more}</IsTruncated><Contents><Key>${key}</Key></Contents></ListBucketResult>`,
    );
  await using site = await serve({
    "/b/": page("a/1.txt", true),
    "/b/?marker=a%2F1.txt": page("2.txt", false),
    "/b/a/1.txt": "1",
    "/b/2.txt": "2",
  });
  const dir = scratch();
  await mirror({ dir, seeds: [site.url("/b/")] });
  expect(copyOf(dir, new URL(site.url()).host)).toEqual({ "b/a/1.txt": "1", "b/2.txt": "2" });
});

test("a mirror stands in for a source that fails, with its listings too, within the source's robots.txt", async () => {
  await using site = await serveTree({ "robots.txt": "User-agent: *\nDisallow: /data/no" });
  await using copy = await serveTree({ "pub/sub/a.txt": "a", "pub/no.txt": "no" });
  site.intercept = (path, response) => path !== "robots.txt" && response.writeHead(502).end();
  const dir = scratch();
  const report = await mirror({
    dir,
    seeds: [`${site.origin}/data/`],
    mirror: `${copy.origin}/pub/ mirrors ${site.origin}/data/`,
  });
  expect(report.ok).toBe(true);
  expect(copyOf(dir, site.host)).toEqual({ "data/sub/a.txt": "a" });
});

test("limits are exact, --wait spaces the requests, and picture options apply when given", async () => {
  await using site = await serveTree({ "wide.png": await png(300), "narrow.png": await png(100), "a.txt": "a" });
  const seeds = [`${site.origin}/`];
  const limited = await mirror({ dir: scratch(), seeds, imageCount: 2, wait: 0.1, tasksCount: 1 });
  expect(limited).toMatchObject({ saved: 2, pending: 1, ended: "limit" });
  expect(limited.seconds).toBeGreaterThan(0.3);
  expect(await mirror({ dir: scratch(), seeds, minWidth: 200 })).toMatchObject({
    saved: 1,
    skipped: { "too-small": 1, "not-an-image": 1 },
  });
});

test("a listing that a script builds is rendered, and its requests go through the proxy", async () => {
  const script = `fetch("names.json").then((r) => r.json()).then((name) => (document.body.innerHTML = name.link(name)))`;
  await using site = await serve({ "/": `<body><script>${script}</script>`, "/names.json": '"a.txt"', "/a.txt": "a" });
  await using proxy = await microsocks("user", "secret");
  const through = (password: string) =>
    mirror({
      dir: scratch(),
      seeds: [site.url()],
      retries: 0,
      proxy: `socks5://user:${password}@127.0.0.1:${proxy.port}`,
    });
  expect((await through("wrong")).ok).toBe(false);
  expect(site.requests).toEqual([]);
  expect(await through("secret")).toMatchObject({ ok: true, saved: 1, rendered: 1 });
});

test("crawl takes a proxy too, and heeds ignore until it is undone", async () => {
  await using site = await serve({ "/": '<img src="a.png"><img src="b.png">', "/a.png": await png(200) });
  await using proxy = await microsocks("user", "secret");
  const options = {
    dir: scratch(),
    seeds: [site.url()],
    retries: 0,
    proxy: `socks5://user:secret@127.0.0.1:${proxy.port}`,
  };
  expect((await crawl({ ...options, proxy: options.proxy.replace("secret", "wrong") })).ok).toBe(false);
  expect(site.requests).toEqual([]);
  await ignore({ dir: options.dir, pattern: "a\\.png" });
  expect(await crawl(options)).toMatchObject({ saved: 0, skipped: { ignored: 1 } });
  await ignore({ dir: options.dir, pattern: "a\\.png", undo: true });
  expect(await crawl(options)).toMatchObject({ saved: 1 });
});

test("whatever is cut, changed or interrupted, each file is a whole version, and the server's in the end", async () => {
  const fault = fc.record({
    cutAt: fc.nat(400_000),
    changes: fc.boolean(),
    stops: fc.boolean(),
    ranges: fc.constantFrom("honest", "ignored", "unconditional", "shifted"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fault, { minLength: 3, maxLength: 8 }), async (faults) => {
      const versions = new Set<string>();
      const version = () => {
        const bytes = noise(versions.size, 400_000);
        versions.add(hash("sha256", bytes));
        return bytes;
      };
      await using site = await serveTree({ "a.bin": version(), "sub/b.bin": version() });
      const digests = (files: Record<string, string | Buffer>) =>
        Object.entries(files)
          .filter(([name]) => name.endsWith(".bin"))
          .map(([name, bytes]) => [name, hash("sha256", Buffer.from(bytes as string, "latin1"))] as const)
          .sort();
      const [dir, left] = [scratch(), [...faults]];
      let stop = new AbortController();
      site.manner = (path) => {
        const { changes, stops, ...manner } = left.shift() ?? { changes: false, stops: false };
        if (changes)
          queueMicrotask(() => ([site.files[path], site.dates[path]] = [version(), MODIFIED + versions.size * DAY]));
        if (stops) setTimeout((current) => current.abort(), 2, stop);
        return manner;
      };
      for (const _ of faults) {
        await mirror({ dir, seeds: [`${site.origin}/`], retries: 0, signal: (stop = new AbortController()).signal });
        for (const [, digest] of digests(copyOf(dir, site.host))) expect(versions).toContain(digest);
      }
      left.length = 0;
      // The first finishes what was interrupted, and the second lists again.
      await mirror({ dir });
      expect(await mirror({ dir })).toMatchObject({ ok: true, pending: 0 });
      expect(digests(copyOf(dir, site.host))).toEqual(digests(site.files));
      expect(readdirSync(join(dir, ".bowerbird/transfers"))).toEqual([]);
    }),
    { ...RUNS, numRuns: 15 },
  );
});
