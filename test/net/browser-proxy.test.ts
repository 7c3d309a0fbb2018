import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import type { BrowserProxy } from "../../src/net/net.ts";
import { answerOk, LOOPBACK, openNet, PUBLIC, serve } from "./harness.ts";

async function connect(proxy: BrowserProxy, path: string) {
  const asking = request(proxy.server, { method: "CONNECT", path, agent: false }).end();
  const [response, socket] = (await once(asking, "connect")) as [IncomingMessage, Socket];
  return { status: response.statusCode, socket };
}

async function post(proxy: BrowserProxy, path: string) {
  const asking = request(proxy.server, { method: "POST", path, agent: false }).end("data");
  const [response] = (await once(asking, "response")) as [IncomingMessage];
  return { status: response.statusCode, body: await text(response) };
}

test("only the socket that was allowed is open, and only as far as its seed reaches", async () => {
  const [allowed, other, ofPublicSeed] = [await serve(answerOk), await serve(answerOk), await serve(answerOk)];
  const proxy = await openNet().openBrowserProxy();
  proxy.allowSocket(`ws://127.0.0.1:${allowed.port}/live`, LOOPBACK);
  proxy.allowSocket(ofPublicSeed.origin, PUBLIC);
  const answers = await Promise.all([
    connect(proxy, `127.0.0.1:${allowed.port}`),
    connect(proxy, `127.0.0.1:${other.port}`),
    connect(proxy, `evil.example:${other.port}`),
    connect(proxy, `127.0.0.1:${ofPublicSeed.port}`),
    post(proxy, other.origin),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([200, 403, 403, 403, 403]);
  expect(other.connections + ofPublicSeed.connections).toBe(0);
});

test("a tunnel carries both ways, though its permission came a moment late", async () => {
  const site = await serve(answerOk);
  const proxy = await openNet().openBrowserProxy();
  const connecting = connect(proxy, `127.0.0.1:${site.port}`);
  await sleep(50);
  proxy.allowSocket(site.origin, LOOPBACK);
  const { socket } = await connecting;
  socket.write("GET / HTTP/1.0\r\n\r\n");
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200.*ok$/s);
});

test("plain HTTP is relayed with its body", async () => {
  const site = await serve((asked, response) => asked.pipe(response.writeHead(201)));
  const proxy = await openNet().openBrowserProxy();
  proxy.allowSocket(site.origin, LOOPBACK);
  expect(await post(proxy, `${site.origin}/api`)).toEqual({ status: 201, body: "data" });
});

test("what is no proxy request gets an error", async () => {
  const proxy = await openNet().openBrowserProxy();
  expect([(await post(proxy, "/")).status, (await connect(proxy, "a:b:c")).status]).toEqual([400, 502]);
});

test("closing ends open tunnels", async () => {
  const site = await serve(answerOk);
  const proxy = await openNet().openBrowserProxy();
  proxy.allowSocket(site.origin, LOOPBACK);
  const { socket } = await connect(proxy, `127.0.0.1:${site.port}`);
  await proxy.close();
  expect(await text(socket)).toBe("");
});
