import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { sha256 } from "./cache.ts";
import { withoutOutsideLinks } from "./html.ts";

export type Handler = (request: IncomingMessage, response: ServerResponse, url: URL) => unknown;
export type Role = { kind: "answer" | "rendition"; picture: string } | { kind: "furniture" };
export type KnownImage = { readonly url: string; readonly role: Role };

const contentTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".xml": "application/xml",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".png": "image/png",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".svg": "image/svg+xml",
};

export function send(response: ServerResponse, extension: string, body: string | Uint8Array): void {
  const type = contentTypes[extension] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
}

/** What a site serves, and what each of its images is. */
export class Routes {
  /** By SHA-256. Images in mounted folders are added when they are first served. */
  readonly images = new Map<string, KnownImage>();
  /** The pictures whose right answer has been requested. */
  readonly answersServed = new Set<string>();
  fallback: Handler = (_, response) => response.writeHead(404, { "content-type": "text/plain" }).end("Not found");

  readonly #origin: string;
  readonly #handlers = new Map<string, Handler>();
  readonly #mounts = new Map<string, { folder: string; renditions?: RegExp }>();
  readonly #pending: Promise<unknown>[] = [];

  constructor(origin: string) {
    this.#origin = origin;
  }

  add(url: string, handler: Handler): string {
    this.#handlers.set(this.#absolute(url), handler);
    return url;
  }

  addImage(url: string, file: Promise<string>, role: Role): string {
    if (this.#handlers.has(this.#absolute(url))) return url;
    const image = { url: this.#absolute(url), role };
    this.#pending.push(file.then(async (path) => this.images.set(sha256(await readFile(path)), image)));
    return this.add(url, async (_, response) => {
      if (role.kind === "answer") this.answersServed.add(role.picture);
      send(response, extname(await file), await readFile(await file));
    });
  }

  mount(prefix: string, folder: string, renditions?: RegExp): void {
    this.#mounts.set(this.#absolute(prefix), { folder, renditions });
  }

  async ready(): Promise<void> {
    await Promise.all(this.#pending);
  }

  readonly handle: Handler = (request, response, url) => {
    // Some generators escape characters that need no escape, such as the hyphen.
    const address = url.origin + url.pathname.replaceAll(/%(?:2[de]|5f|7e)/gi, (escape) => decodeURIComponent(escape));
    const handler = this.#handlers.get(address + url.search) ?? this.#handlers.get(address) ?? this.#mounted(url);
    return (handler ?? this.fallback)(request, response, url);
  };

  #mounted(url: URL): Handler | undefined {
    const address = (url.origin + url.pathname).replace(/\/$/, "/index.html");
    for (const [prefix, { folder, renditions }] of this.#mounts) {
      if (!address.startsWith(prefix)) continue;
      const path = join(folder, decodeURI(address.slice(prefix.length)));
      if (!path.startsWith(folder) || !existsSync(path)) continue;
      if (statSync(path).isDirectory()) {
        return (_, response) => response.writeHead(301, { location: `${url.pathname}/` }).end();
      }
      const role: Role = renditions?.test(url.pathname)
        ? { kind: "rendition", picture: address }
        : { kind: "furniture" };
      return async (_, response) => {
        const [extension, bytes] = [extname(path), await readFile(path)];
        if (contentTypes[extension]?.startsWith("image/"))
          this.images.getOrInsert(sha256(bytes), { url: address, role });
        send(response, extension, extension === ".html" ? withoutOutsideLinks(bytes.toString()) : bytes);
      };
    }
    return undefined;
  }

  #absolute(url: string): string {
    return new URL(url, this.#origin).href;
  }
}
