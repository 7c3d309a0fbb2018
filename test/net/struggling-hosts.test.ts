import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { retryAfterMs } from "../../src/net/retry.ts";
import { NetError } from "../../src/net/types.ts";
import { answerOk, get, openNet, refusalOf, requestFor, serve } from "./harness.ts";

test("an error status, a reset and a cut body are each tried again", async () => {
  const packed = gzipSync("the whole body");
  const seen = new Set<string | undefined>();
  const site = await serve(({ url, socket }, response) => {
    if (seen.has(url)) response.end("the whole body");
    else if (url === "/reset") socket.destroy();
    else if (url === "/cut") response.writeHead(200, { "content-length": 99 }).write("the", () => socket.destroy());
    else if (url === "/cut-gzip") {
      response.writeHead(200, { "content-encoding": "gzip" }).write(packed.subarray(0, 15), () => socket.destroy());
    } else response.writeHead(Number(url?.slice(1))).end();
    seen.add(url);
  });
  const net = openNet({ retries: 1 });
  const paths = ["408", "429", "500", "503", "reset", "cut", "cut-gzip"];
  const responses = await Promise.all(paths.map((path) => get(net, `${site.origin}/${path}`)));
  expect(responses.map(({ text }) => text)).toEqual(paths.map(() => "the whole body"));
});

test("the last status is handed over; a subresource is tried twice, and a POST or a 404 once", async () => {
  const site = await serve(({ url }, response) => response.writeHead(url === "/gone" ? 404 : 500).end());
  const net = openNet({ retries: 2 });
  const responses = await Promise.all([
    get(net, `${site.origin}/page`),
    get(net, `${site.origin}/script`, { kind: "subresource" }),
    get(net, `${site.origin}/post`, { kind: "subresource", method: "POST" }),
    get(net, `${site.origin}/gone`),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([500, 500, 500, 404]);
  // A HEAD asks whether the whole host is down.
  const tried = site.requests.filter(({ method }) => method !== "HEAD").map(({ url }) => url);
  expect(tried.toSorted().join("")).toBe("/gone/page/page/page/post/script/script");
});

test("an error of the consumer's own passes through once, even a NetError", async () => {
  const site = await serve(answerOk);
  const own = new NetError({ reason: "timeout", detail: "of another request" });
  await expect(openNet({ retries: 3 }).fetch(requestFor(site.origin), () => Promise.reject(own))).rejects.toBe(own);
  expect(site.requests).toHaveLength(1);
});

test("a host that is down is unreachable, not a fault of its robots.txt", async () => {
  const site = await serve(answerOk);
  await once(site.server.close(), "close");
  expect(await refusalOf(get(openNet({ ignoreRobots: false }), site.origin))).toEqual({
    reason: "unreachable",
    detail: `127.0.0.1:${site.port} refused the connection`,
  });
});

test("Retry-After pauses that host alone, and loses nothing", async () => {
  const busy = await serve((_, response) => {
    if (busy.requests.length === 1) response.writeHead(429, { "retry-after": "1" });
    response.end("ok");
  });
  const other = await serve(answerOk);
  const onWait = vi.fn<(what: string, until: number) => void>();
  const net = openNet({ retries: 1 }, { onWait });
  const first = get(net, busy.origin);
  const until = await vi.waitUntil(() => net.pausedUntil(new URL(busy.origin)));
  const second = get(net, busy.origin);
  await get(net, other.origin);

  expect(Date.now()).toBeLessThan(until);
  expect(net.pausedUntil(new URL(other.origin))).toBe(0);
  expect([(await first).status, (await second).status]).toEqual([200, 200]);
  expect(busy.requests.map(({ at }) => at >= until)).toEqual([false, true, true]);
  expect(onWait.mock.calls).toEqual([[expect.stringContaining(`:${busy.port}`), until]]);
  expect(net.pausedUntil(new URL(busy.origin))).toBe(0);
});

test.each([
  ["120", 120_000],
  ["Sun, 06 Nov 1994 08:49:37 GMT", 37_000],
  ["Sunday, 06-Nov-94 08:49:37 GMT", 37_000],
  ["Sun Nov  6 08:49:37 1994", 37_000],
  ["99999999999999", 3_600_000],
  ["-1", undefined],
  ["soon", undefined],
])("Retry-After: %s is %s ms", (value, ms) => {
  expect(retryAfterMs({ headers: { "retry-after": value, date: "Sun, 06 Nov 1994 08:49:00 GMT" } })).toBe(ms);
});

test("pages go before images that have waited longer", async () => {
  const site = await serve(answerOk);
  const net = openNet({ perHost: 1 });
  const kinds = ["image", "image", "page", "page"] as const;
  await Promise.all(kinds.map((kind, index) => get(net, `${site.origin}/${index}`, { kind })));
  expect(site.paths()).toEqual(["/0", "/2", "/3", "/1"]);
});

test("slots shrink on errors and grow back, never past --per-host", async () => {
  const site = await serve(({ url }, response) => response.writeHead(url === "/bad" ? 500 : 200).end());
  const net = openNet({ perHost: 4 });
  const mostAtOnce = async (count: number) => {
    let [now, most] = [0, 0];
    const hold = async () => {
      most = Math.max(most, ++now);
      await sleep(50);
      now--;
    };
    await Promise.all(Array.from({ length: count }, () => net.fetch(requestFor(site.origin), hold)));
    return most;
  };
  expect(await mostAtOnce(12)).toBe(4);
  for (let errors = 0; errors < 4; errors++) await get(net, `${site.origin}/bad`);
  expect(await mostAtOnce(3)).toBe(1);
  expect(await mostAtOnce(24)).toBe(4);
});

test("a stream that is held open takes no slot and may fall silent", async () => {
  const site = await serve(({ url }, response) => {
    response.flushHeaders();
    setTimeout(() => response.end(url), url === "/events" ? 600 : 0);
  });
  const net = openNet({ perHost: 1, timeout: 0.3 });
  const order: string[] = [];
  const stream = net.fetch(requestFor(`${site.origin}/events`, { kind: "subresource" }), async (response) => {
    response.releaseSlot();
    for await (const chunk of response.body) order.push(String(chunk));
  });
  order.push((await get(net, `${site.origin}/page`)).text);
  await stream;
  expect(order).toEqual(["/page", "/events"]);
});

test("a page's long poll gives its slot back", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const polls: ServerResponse[] = [];
  const site = await serve(({ url }, response) => (url === "/poll" ? polls.push(response) : response.end("page")));
  const net = openNet({ perHost: 1 });
  const poll = get(net, `${site.origin}/poll`, { kind: "subresource" });
  await once(site.server, "request");
  vi.advanceTimersByTime(5000);
  expect((await get(net, site.origin)).text).toBe("page");
  polls[0]?.end("news");
  expect((await poll).text).toBe("news");
});
