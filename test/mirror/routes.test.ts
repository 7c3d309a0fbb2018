import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseMirror } from "../../src/net/files/mirrors.ts";
import { Routes } from "../../src/net/files/routes.ts";
import type { FileRequest } from "../../src/net/files/types.ts";
import { parseProxy } from "../../src/net/proxies/parse.ts";
import { openNet, serve } from "../net/harness.ts";
import { freePort } from "./daemons.ts";
import { checksumOf, fileRequest, type Manner, MODIFIED, noise, scratch, sendFile } from "./support.ts";

const SMALL = noise("small", 2000);
const LARGE = noise("large", 5_000_000);
const LISTED = { size: { bytes: SMALL.length, margin: 0 }, modified: MODIFIED };

async function host(bytes: Buffer, { delayMs = 5, ...manner }: Manner & { delayMs?: number } = {}) {
  const load = { now: 0, most: 0 };
  const site = await serve((request, response) => {
    load.most = Math.max(load.most, ++load.now);
    setTimeout(() => (load.now--, sendFile(request, response, bytes, manner)), delayMs);
  });
  return Object.assign(site, { load });
}

async function mirrored(origins: string[], proxies: string[] = []) {
  const aside: string[] = [];
  const routes = await Routes.open(openNet({ perHost: 2 }, { proxies: proxies.map(parseProxy) }), {
    mirrors: origins.slice(1).map((origin) => parseMirror(`${origin}/copy mirrors ${origins[0]}/pub/`)),
    onSetAside: (route) => aside.push(route),
  });
  const dir = scratch();
  const download = (name: string, more: Partial<FileRequest>) =>
    routes.download(fileRequest(`${origins[0]}/pub/${name}`, dir, more));
  const expectAll = async (count: number, bytes: Buffer, more: Partial<FileRequest>) => {
    const names = Array.from({ length: count }, (_, index) => `f${index}`);
    await Promise.all(names.map((name) => download(name, more)));
    expect(
      readdirSync(dir)
        .filter((name) => readFileSync(join(dir, name)).equals(bytes))
        .sort(),
    ).toEqual(names.sort());
    expect(readdirSync(dir)).toHaveLength(count);
  };
  return { aside, download, expectAll };
}

test("mirrors share the work by speed, so many at once on each", async () => {
  const [slow, fast] = [await host(SMALL, { delayMs: 200 }), await host(SMALL)];
  await (await mirrored([slow.origin, fast.origin])).expectAll(30, SMALL, { listed: LISTED });
  expect(fast.requests.length).toBeGreaterThan(2 * slow.requests.length);
  expect([slow.load.most, fast.load.most, fast.paths()[0]]).toEqual([2, 2, expect.stringMatching(/^\/copy\/f\d$/)]);
});

test.for([{ listed: LISTED }, {}])("dead, empty and stale mirrors are set aside: %j", async (known) => {
  const [own, stale] = [await host(SMALL), await host(noise("old", SMALL.length), { modified: MODIFIED - 9000 })];
  const bad = [
    `http://127.0.0.1:${await freePort()}`,
    (await serve((_, it) => it.writeHead(404).end())).origin,
    stale.origin,
  ];
  const { aside, expectAll } = await mirrored([own.origin, ...bad]);
  await expectAll(20, SMALL, known);
  expect(aside.sort()).toEqual(bad.map((origin) => `${origin}/copy/`).sort());
});

test("mirrors carry on when the site itself is down", async () => {
  const { expectAll } = await mirrored([`http://127.0.0.1:${await freePort()}`, (await host(SMALL)).origin]);
  await expectAll(8, SMALL, { listed: LISTED });
});

test("a dead proxy's work goes to the other, at its own tasks-count", async () => {
  const [dead, proxy] = [`http://127.0.0.1:${await freePort()}`, await host(SMALL, { delayMs: 50 })];
  const { aside, expectAll } = await mirrored(["http://files.example"], [dead, `${proxy.origin} tasks-count=4`]);
  await expectAll(12, SMALL, {});
  expect([aside, proxy.load.most]).toEqual([[`http://files.example through ${dead}`], 4]);
});

test("a large file with a checksum is split, and a stopped split keeps its pieces", async () => {
  const hosts = [await host(LARGE), await host(LARGE), await host(LARGE)];
  const { download, expectAll } = await mirrored(hosts.map(({ origin }) => origin));
  const [checksum, stop] = [checksumOf(LARGE), new AbortController()];
  const onProgress = (bytes: number) => bytes > 4_000_000 && stop.abort();
  await expect(download("f0", { checksum, signal: stop.signal, onProgress })).rejects.toThrow();
  for (const { requests } of hosts)
    expect(requests.splice(0).filter(({ headers }) => headers.range).length).toBeGreaterThan(1);
  await expectAll(1, LARGE, { checksum });
  expect(hosts.flatMap(({ requests }) => requests).length).toBeLessThan(15);
});

test("a split that cannot be proved or served gives way to a whole download", async () => {
  const [wrong, rangeless] = [await host(noise("wrong", LARGE.length)), await host(LARGE, { ranges: "ignored" })];
  await (
    await mirrored([(await host(LARGE)).origin, wrong.origin])
  ).expectAll(1, LARGE, { checksum: checksumOf(LARGE) });
  await (await mirrored([rangeless.origin, rangeless.origin])).expectAll(1, LARGE, { checksum: checksumOf(LARGE) });
});

test("a mirror that is not written as one is refused", () => {
  for (const text of ["http://a.example/", "http://a.example/ of http://b.example/", "ftp://a mirrors http://b"]) {
    expect(() => parseMirror(text)).toThrow("A mirror is written like");
  }
});
