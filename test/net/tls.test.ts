import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createSecureServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { readBody } from "../../src/net/body.ts";
import { get, openNet, refusalOf, requestFor } from "./harness.ts";

const SELF_SIGN = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a.example -keyout -";
const openssl = spawnSync("openssl", SELF_SIGN.split(" "), { encoding: "utf8" });
const NO_OPENSSL = "openssl is needed to make a certificate";

async function serveHttp2(): Promise<string> {
  const server = createSecureServer({ key: openssl.stdout, cert: openssl.stdout }, ({ url }, response) => {
    if (url === "/cut") response.write("half", () => response.stream.destroy(new Error("cut")));
    else if (url === "/short") response.writeHead(200, { "content-length": 99 }).end("half");
    else response.end(Buffer.alloc(2e6));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `https://a.example:${(server.address() as AddressInfo).port}`;
}

test("an untrusted certificate is reported at once, with the remedy", async ({ skip }) => {
  skip(openssl.status !== 0, NO_OPENSSL);
  const refusal = await refusalOf(get(openNet({ retries: 9, ignoreRobots: false }), await serveHttp2()));
  expect(refusal).toEqual({ reason: "unreachable", detail: expect.stringContaining("NODE_EXTRA_CA_CERTS") });
});

test("HTTP/2 bodies come whole, can be left early, and throw when cut", async ({ skip }) => {
  skip(openssl.status !== 0, NO_OPENSSL);
  const trusted = getCACertificates();
  setDefaultCACertificates([openssl.stdout.slice(openssl.stdout.indexOf("-----BEGIN CERTIFICATE"))]);
  onTestFinished(() => setDefaultCACertificates(trusted));
  const origin = await serveHttp2();
  const net = openNet();
  const sizeWithin = (limit: number) =>
    net.fetch(requestFor(origin), async (response) => (await readBody(response, limit))?.length);

  expect(await Promise.all([0, 1000, 0, 1e6, 0].map(sizeWithin))).toEqual([2e6, undefined, 2e6, undefined, 2e6]);
  expect((await refusalOf(get(net, `${origin}/cut`)))?.reason).toBe("unreachable");
  expect((await refusalOf(get(net, `${origin}/short`)))?.reason).toBe("unreachable");
});
