import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

type Body = string | Buffer | Promise<Buffer>;
export type Reply = Body | { status?: number; headers?: OutgoingHttpHeaders; body?: Body };
/** `url` is the path and query, exactly as they were sent. */
export type Request = { method: string; url: string; headers: IncomingHttpHeaders; at: number };
export type Route = Reply | ((request: Request) => Reply | Promise<Reply>);
/** Looked up by path and query, then by path, then as `*`. The table may be changed while the site is up. */
export type Routes = Record<string, Route>;

export type Site = AsyncDisposable & {
  readonly routes: Routes;
  readonly requests: Request[];
  /** For the SHA-256 of each binary body sent, the first URL that it was sent for. */
  readonly served: ReadonlyMap<string, string>;
  url(path?: string): string;
  hits(url: string): number;
};

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".gif": "image/gif",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".rss": "application/rss+xml",
  ".txt": "text/plain",
  ".webp": "image/webp",
  ".xml": "application/xml",
};

/** A site on a loopback port. Naming it `localhost` makes it another host than the rest. */
export async function serve(routes: Routes, host: "127.0.0.1" | "localhost" = "127.0.0.1"): Promise<Site> {
  const requests: Request[] = [];
  const served = new Map<string, string>();

  async function answer(request: Request) {
    const [path = ""] = request.url.split("?", 1);
    const route = routes[request.url] ?? routes[path] ?? routes["*"] ?? { status: 404 };
    const reply = await (typeof route === "function" ? route(request) : route);
    const full = typeof reply === "string" || Buffer.isBuffer(reply) ? { body: reply } : reply;
    const { status = 200, headers = {} } = "status" in full || "headers" in full ? full : {};
    const body = await (full.body ?? "");
    const binary = Buffer.isBuffer(body);
    if (binary) served.getOrInsert(hash("sha256", body), request.url);
    const type = TYPES[extname(path)] ?? (binary ? "image/jpeg" : "text/html; charset=utf-8");
    return { status, body, headers: { "content-type": type, "content-length": Buffer.byteLength(body), ...headers } };
  }

  const server = createServer((incoming, response) => {
    const { method = "GET", url = "/", headers } = incoming.resume();
    const request = { method, url, headers, at: performance.now() };
    requests.push(request);
    // A route that throws should fail the test, so the rejection is left unhandled.
    void answer(request).then((reply) => response.writeHead(reply.status, reply.headers).end(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    routes,
    requests,
    served,
    url: (path = "/") => `http://${host}:${port}${path}`,
    hits: (url) => requests.filter((request) => request.url === url).length,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

export const redirect = (location: string): Reply => ({ status: 302, headers: { location } });

export const typed = (type: string, body: Body): Reply => ({ headers: { "content-type": type }, body });

/** A request that is accepted and never answered. */
export const stall = (): Promise<Reply> => new Promise(() => undefined);
