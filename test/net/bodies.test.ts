import { randomBytes } from "node:crypto";
import { getEventListeners, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { readBody, statusRefusal } from "../../src/net/body.ts";
import { answerOk, get, openNet, refusalOf, requestFor, serve } from "./harness.ts";

const TEXT = randomBytes(200_000).toString("hex");
const PACKERS: [string, (text: string) => Buffer][] = [
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
  ["br", (text) => brotliCompressSync(text, { params: { 1: 1 } })],
  ["zstd", zstdCompressSync],
  ["deflate, GZIP", (text) => gzipSync(deflateSync(text))],
];
const servePacked = (coding: string, bytes: Buffer) =>
  serve((_, response) => response.setHeader("content-encoding", coding).end(bytes));

const trickle = (size: number, count: number) =>
  serve((_, response) => {
    let sent = 0;
    const timer = setInterval(() => (sent++ < count ? response.write(Buffer.alloc(size)) : response.end()), 40);
    response.on("close", () => clearInterval(timer));
  });

test.each(PACKERS)("%s is unpacked, and the headers say no more of it", async (coding, pack) => {
  const { text, headers } = await get(openNet(), (await servePacked(coding, pack(TEXT))).origin);
  expect(text === TEXT).toBe(true);
  expect([headers["content-encoding"], headers["content-length"]]).toEqual([undefined, undefined]);
});

test.each(PACKERS)("half a %s body is not taken for a whole one", async (coding, pack) => {
  const site = await servePacked(coding, pack(TEXT).subarray(0, 100_000));
  expect((await refusalOf(get(openNet(), site.origin)))?.reason).toBe("damaged");
});

test("an unknown coding and an empty packed body pass as they are", async () => {
  expect((await get(openNet(), (await servePacked("UTF-8", Buffer.from("plain"))).origin)).text).toBe("plain");
  expect((await get(openNet(), (await servePacked("gzip", Buffer.alloc(0))).origin)).text).toBe("");
});

test("a body that inflates to 4 GB is dropped at the limit", async () => {
  const member = gzipSync(Buffer.alloc(2 ** 22));
  const site = await servePacked("gzip", Buffer.concat(Array<Buffer>(1024).fill(member)));
  expect(await openNet().fetch(requestFor(site.origin), (response) => readBody(response, 1e6))).toBeUndefined();
});

test("an endless body waits for a slow reader, and ends when the reader leaves", async () => {
  let sent = 0;
  let closed: Promise<unknown> | undefined;
  const site = await serve((_, response) => {
    closed = once(response, "close");
    const pump = () => {
      do sent += 65_536;
      while (response.write(Buffer.alloc(65_536)));
    };
    response.on("drain", pump);
    pump();
  });
  const body = await openNet({ timeout: 0.3 }).fetch(requestFor(site.origin), async (response) => {
    await sleep(500);
    expect(sent).toBeLessThan(30e6);
    return await readBody(response, 40e6);
  });
  await closed;
  expect(body).toBeUndefined();
});

test.each([262_144, 300_000, 1_000_000])("%i bytes ended by a close reach a slow reader whole", async (size) => {
  const site = await serve(({ socket }) => socket.end(`HTTP/1.0 200 OK\r\n\r\n${"a".repeat(size)}`));
  const body = await openNet().fetch(requestFor(site.origin), async (response) => {
    await sleep(50);
    return await readBody(response, 0);
  });
  expect(body?.length).toBe(size);
});

test("silence, a stall and a drip time out, while a slow file that keeps coming does not", async () => {
  const net = openNet({ timeout: 0.4 });
  const sites = await Promise.all([
    serve(() => {}),
    serve((_, response) => response.write(Buffer.alloc(100_000))),
    trickle(1, Infinity),
    trickle(500, 25),
  ]);
  const refusals = await Promise.all(sites.map(({ origin }) => refusalOf(get(net, origin))));
  expect(refusals.map((refusal) => refusal?.reason)).toEqual(["timeout", "timeout", "timeout", undefined]);
});

test("--limit-rate is shared by all transfers, and its waits are no stall", async () => {
  const site = await serve((_, response) => response.end(Buffer.alloc(100_000)));
  const net = openNet({ limitRate: 400_000, timeout: 0.3 });
  const start = performance.now();
  const responses = await Promise.all([1, 2, 3].map(() => get(net, site.origin)));
  expect(performance.now() - start).toBeGreaterThan(600);
  expect(responses.map(({ text }) => text.length)).toEqual([100_000, 100_000, 100_000]);
});

test("an abort throws its reason wherever the request has got to", async () => {
  const [silent, stalled] = [await serve(() => {}), await serve((_, response) => response.write("a"))];
  const failing = await serve((_, response) => response.writeHead(500).end());
  const large = await serve((_, response) => response.end(Buffer.alloc(100_000)));
  const stop = new AbortController();
  const net = openNet({ perHost: 1, retries: 9, limitRate: 1000 });
  const guest = openNet({ ignoreRobots: false });
  const sites = [silent, silent, stalled, failing, large];
  const outcomes = Promise.allSettled([
    ...sites.map(({ origin }) => get(net, origin, { signal: stop.signal })),
    get(guest, silent.origin, { signal: stop.signal }),
  ]);
  await sleep(100);
  stop.abort("enough");
  expect(await outcomes).toEqual(Array(6).fill({ status: "rejected", reason: "enough" }));
});

test("closing ends what is under way and what waits", async () => {
  const site = await serve(() => {});
  const net = openNet({ perHost: 1, retries: 3 });
  const outcomes = Promise.allSettled([get(net, site.origin), get(net, site.origin)]);
  await once(site.server, "request");
  await net.close();
  expect(await outcomes).toMatchObject([{ reason: { name: "AbortError" } }, { reason: { name: "AbortError" } }]);
});

test("many requests reuse their connections and leave nothing on the signal", async () => {
  const site = await serve(answerOk);
  const net = openNet({ perHost: 2, ignoreRobots: false });
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 200 }, () => get(net, site.origin, { signal })));
  expect(site.connections).toBeLessThanOrEqual(4);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("each status has its reason", () => {
  expect([204, 410, 451, 304, 500].map((status) => statusRefusal(status)?.reason)).toEqual([
    undefined,
    "not-found",
    "forbidden",
    "http-error",
    "http-error",
  ]);
});
