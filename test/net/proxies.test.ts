import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { createServer as createTlsServer } from "node:tls";
import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { findServer } from "../../scripts/test-servers.ts";
import { parseProxy } from "../../src/net/proxies/parse.ts";
import { dante, freePort, microsocks, tinyproxy } from "../mirror/daemons.ts";
import { answerOk, get, LOOPBACK, openNet, PUBLIC, refusalOf, serve } from "./harness.ts";

const SELF_SIGN = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a.example -keyout -";
const pem = spawnSync("openssl", SELF_SIGN.split(" "), { encoding: "utf8" }).stdout;
const through = (...proxies: string[]) => openNet({}, { proxies: proxies.map(parseProxy), verifyCertificates: false });

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

function behindTls(port: number): Promise<number> {
  const server = createTlsServer({ key: pem, cert: pem }, (outer) => {
    const inner = connect(port, "127.0.0.1").on("error", () => outer.destroy());
    outer.on("error", () => inner.destroy());
    outer.pipe(inner).pipe(outer);
  });
  return listen(server);
}

test.for([
  ["http", "tinyproxy", tinyproxy],
  ["https", "tinyproxy", tinyproxy],
  ["socks5", "microsocks", microsocks],
  ["socks4", "danted", dante],
] as const)("%s by %s carries http, https and the browser's tunnels", async ([scheme, name, start], { skip }) => {
  skip(!findServer(name) || !pem, `${name} or openssl is not installed`);
  await using daemon = await start("ann", "sesame");
  const port = scheme === "https" ? await behindTls(daemon.port) : daemon.port;
  const site = await serve(answerOk);
  const secure = `https://127.0.0.1:${await listen(createHttpsServer({ key: pem, cert: pem }, answerOk))}`;
  const net = through(`${scheme}://ann:sesame@127.0.0.1:${port}`);
  expect([(await get(net, site.origin)).text, (await get(net, secure)).text]).toEqual(["ok", "ok"]);
  expect(site.requests[0]?.headers).not.toHaveProperty("proxy-authorization");

  const door = await net.openBrowserProxy();
  door.allowSocket(site.origin, LOOPBACK);
  const asking = request(door.server, { method: "CONNECT", path: `127.0.0.1:${site.port}` }).end();
  const [, tunnel] = (await once(asking, "connect")) as [unknown, Socket];
  tunnel.write("GET / HTTP/1.0\r\n\r\n");
  expect(await text(tunnel)).toMatch(/\r\n\r\nok$/);

  if (scheme === "socks4") return;
  for (const url of [site.origin, secure]) {
    const error = await get(through(`${scheme}://ann:mistaken@127.0.0.1:${port}`), url).catch(
      (error: unknown) => error,
    );
    expect(inspect(error, { depth: 9 })).toContain("did not accept the user name and password");
    expect(inspect(error, { depth: 9 })).not.toContain("mistaken");
  }
});

test("nothing goes round a dead proxy, but another proxy takes over", async () => {
  const [site, proxy, dead] = [await serve(answerOk), await serve(answerOk), `socks5://127.0.0.1:${await freePort()}`];
  expect((await refusalOf(get(through(dead), site.origin)))?.detail).toContain(
    `the proxy ${dead} could not be reached`,
  );
  await get(through(dead, proxy.origin), `${site.origin}/a?b`);
  expect([site.connections, proxy.paths()]).toEqual([0, [`${site.origin}/a?b`]]);
});

test("a proxy on loopback opens loopback to no page", async () => {
  const proxy = await serve(answerOk);
  const net = through(proxy.origin);
  for (const host of ["127.0.0.1", "[::1]", "localhost", "a.localhost"]) {
    expect((await refusalOf(get(net, `http://${host}:${proxy.port}/`, { access: PUBLIC })))?.reason).toBe(
      "private-address",
    );
  }
  await get(net, "http://public.example/", { access: PUBLIC });
  expect(proxy.paths()).toEqual(["http://public.example/"]);
});

test("a host's pause holds on every proxy", async () => {
  const first = await serve((_, response) => response.writeHead(429, { "retry-after": "0.3" }).end());
  const second = await serve(answerOk);
  const net = through(first.origin, second.origin);
  await get(net, "http://public.example/");
  await get(net, "http://public.example/", { proxy: net.proxies[1] });
  expect(second.requests[0]!.at - first.requests[0]!.at).toBeGreaterThanOrEqual(290);
});

test("proxies are parsed, and a complaint never shows the password", () => {
  expect(parseProxy(" socks5h://a%40b:p%3Aw@[::1]  tasks-count=7")).toMatchObject({
    username: "a@b",
    password: "p:w",
    tasksCount: 7,
    label: "socks5://[::1]:1080",
  });
  for (const bad of [
    "ftp://a:sesame@h",
    "http://a:sesame/x@h",
    "http://a:sesame@h tasks-count=0",
    "http://a:1 sesame@h",
    "",
  ]) {
    expect(() => parseProxy(bad)).toThrow(/^(?!.*sesame).*proxy/);
  }
});
