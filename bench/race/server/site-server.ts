import { hash } from "node:crypto";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from "node:http";
import { gzipSync } from "node:zlib";
import type { Resource, Site } from "../workloads/workload.ts";
import { CappedLine } from "./capped-line.ts";
import type { Traffic } from "./messages.ts";

const LATENCY_MS = 20;

type Reply = { readonly status: number; readonly headers: OutgoingHttpHeaders; readonly body: Buffer };
type Replies = { readonly plain: Reply; readonly gzipped: Reply; readonly unchanged: Reply };

const notFound: Reply = { status: 404, headers: { "content-length": 0 }, body: Buffer.alloc(0) };

/** Every reply is prepared beforehand, because the server shares its cores with the contender. */
export function createSiteServer(site: Site, traffic: Traffic): Server {
  const replies = new Map(site.resources.entries().map(([path, resource]) => [path, prepare(resource)]));
  const line = site.bytesPerSecond && new CappedLine(site.bytesPerSecond, LATENCY_MS, traffic);
  return createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const { status, headers, body } = choose(replies, request);
    traffic.requests++;
    if (site.resources.get(withoutQuery(request.url))?.type === "image/jpeg") traffic.pictureRequests++;
    setTimeout(() => {
      if (line && request.method !== "HEAD") return void line.send(body, response.writeHead(status, headers));
      if (request.method !== "HEAD" && !response.destroyed) traffic.bytes += body.length;
      response.writeHead(status, headers).end(body);
    }, LATENCY_MS);
  });
}

const withoutQuery = (url = "/"): string => url.replace(/\?.*/, "");

function choose(replies: ReadonlyMap<string, Replies>, { url = "/", headers }: IncomingMessage): Reply {
  const found = replies.get(url) ?? replies.get(withoutQuery(url));
  if (!found) return notFound;
  if (headers["if-none-match"] === found.plain.headers.etag) return found.unchanged;
  return headers["accept-encoding"]?.includes("gzip") ? found.gzipped : found.plain;
}

function prepare({ type, body, immutable }: Resource): Replies {
  const caching = {
    etag: `W/"${hash("sha1", body, "base64url")}"`,
    "last-modified": "Mon, 01 Jan 2024 00:00:00 GMT",
    "cache-control": immutable ? "public, max-age=31536000, immutable" : "no-cache",
  };
  const ok = (bytes: Buffer, extra?: OutgoingHttpHeaders): Reply => ({
    status: 200,
    headers: { ...caching, ...extra, "content-type": type, "content-length": bytes.length },
    body: bytes,
  });
  const plain = ok(body);
  const compressible = type !== "image/jpeg" && body.length > 1024;
  return {
    plain,
    gzipped: compressible ? ok(gzipSync(body), { "content-encoding": "gzip", vary: "accept-encoding" }) : plain,
    unchanged: { status: 304, headers: caching, body: Buffer.alloc(0) },
  };
}
