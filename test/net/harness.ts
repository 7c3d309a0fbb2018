import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type RequestListener, type Server } from "node:http";
import type { AddressInfo, LookupFunction } from "node:net";
import { onTestFinished } from "vitest";
import { readBody } from "../../src/net/body.ts";
import { Net, type NetOptions } from "../../src/net/net.ts";
import { type Access, NetError, type NetRequest } from "../../src/net/types.ts";
import type { Refusal } from "../../src/reasons.ts";
import { type Options, resolveSettings } from "../../src/settings/resolve.ts";

export const LOOPBACK: Access = { target: "http://127.0.0.1/", loopback: true, privateHosts: [] };
export const PUBLIC: Access = { target: "http://public.example/", loopback: false, privateHosts: [] };
export const NEVER = new AbortController().signal;

/** Every name is this machine, so that tests can have many sites and never ask DNS. */
export const lookupLoopback: LookupFunction = (_name, _options, answer) =>
  answer(null, [{ address: "127.0.0.1", family: 4 }]);

export type Site = {
  readonly origin: string;
  readonly port: number;
  readonly server: Server;
  readonly requests: { url: string; method?: string; headers: IncomingHttpHeaders; at: number }[];
  connections: number;
  paths(): string[];
};

/** A server that lives until the test ends. */
export async function serve(listener: RequestListener): Promise<Site> {
  const server = createServer((request, response) => {
    site.requests.push({ url: request.url ?? "", method: request.method, headers: request.headers, at: Date.now() });
    listener(request, response);
  });
  server.on("connection", () => site.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const paths = () => site.requests.map(({ url }) => url);
  const site: Site = { origin: `http://127.0.0.1:${port}`, port, server, requests: [], connections: 0, paths };
  return site;
}

export const answerOk: RequestListener = (_, response) => response.end("ok");

/** Without retries or robots.txt, unless the test is about them. */
export function openNet(options: Options = {}, hooks: NetOptions = {}): Net {
  const settings = resolveSettings("crawl", { retries: 0, ignoreRobots: true, ...options });
  const net = new Net(settings, { lookup: lookupLoopback, ...hooks });
  onTestFinished(() => net.close());
  return net;
}

export function requestFor(url: string, more: Partial<NetRequest> = {}): NetRequest {
  return { url, kind: "page", access: LOOPBACK, signal: NEVER, ...more };
}

export function get(net: Net, url: string, more: Partial<NetRequest> = {}) {
  return net.fetch(requestFor(url, more), async (response) => {
    const { status, headers } = response;
    return { url: response.url, status, headers, text: String(await readBody(response, 0)) };
  });
}

export async function refusalOf(fetching: Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await fetching;
    return undefined;
  } catch (error) {
    if (error instanceof NetError) return error.refusal;
    throw error;
  }
}
