import { hash } from "node:crypto";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Checksum } from "../../src/extract/listings/checksums.ts";
import type { FileRequest } from "../../src/net/files/types.ts";
import { LOOPBACK, NEVER } from "../net/harness.ts";

export const MODIFIED = Date.UTC(2020, 2, 4, 17, 6);

/** Readable by all, as Apache does not serve as root. */
export function scratch(): string {
  const dir = mkdtempSync(join(tmpdir(), "bowerbird-"));
  chmodSync(dir, 0o755);
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function noise(seed: string | number, length: number): Buffer {
  return length === 0
    ? Buffer.alloc(0)
    : hash("shake128", `${seed}`, { outputEncoding: "buffer", outputLength: length });
}

export function checksumOf(bytes: Buffer, algorithm: Checksum["algorithm"] = "sha256"): Checksum {
  return { algorithm, hex: hash(algorithm, bytes) };
}

export function fileRequest(url: string, dir: string, more: Partial<FileRequest> = {}): FileRequest {
  const path = join(dir, url.slice(url.lastIndexOf("/") + 1));
  return {
    url,
    access: LOOPBACK,
    signal: NEVER,
    robots: false,
    partial: `${path}.part`,
    destination: () => path,
    ...more,
  };
}

export type Manner = {
  validators?: "both" | "etag" | "date" | "weak" | "none";
  ranges?: "honest" | "ignored" | "unconditional" | "shifted" | "short";
  modified?: number;
  /** Drops the connection after this many bytes of the body. */
  cutAt?: number;
};

/** A file server, with the faults that real ones have. */
export function sendFile(request: IncomingMessage, response: ServerResponse, bytes: Buffer, manner: Manner = {}): void {
  const { validators = "both", ranges = "honest", modified = MODIFIED, cutAt = Infinity } = manner;
  const etag = `${validators === "weak" ? "W/" : ""}"${bytes.length}-${modified}"`;
  const date = new Date(modified).toUTCString();
  if (validators !== "date" && validators !== "none") response.setHeader("etag", etag);
  if (validators === "date" || validators === "both") response.setHeader("last-modified", date);
  if (request.headers["if-none-match"] === etag) return void response.writeHead(304).end();

  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "") ?? [];
  const holds = ranges !== "honest" || [undefined, etag, date].includes(request.headers["if-range"] as string);
  let body = bytes;
  if (from && ranges !== "ignored" && holds) {
    const first = Number(from) + (ranges === "shifted" ? 1 : 0);
    if (first >= bytes.length) return void response.writeHead(416).end();
    body = bytes.subarray(first, to ? Number(to) + 1 : ranges === "short" ? first + 50_000 : undefined);
    response.statusCode = 206;
    response.setHeader("content-range", `bytes ${first}-${first + body.length - 1}/${bytes.length}`);
  }
  response.setHeader("content-length", body.length);
  if (cutAt >= body.length) response.end(body);
  else response.write(body.subarray(0, cutAt), () => response.socket?.end());
}
