import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join, relative } from "node:path";
import { type Manner, MODIFIED, sendFile } from "./support.ts";

export type Files = Record<string, Buffer | string>;

export type TreeServer = AsyncDisposable & {
  readonly origin: string;
  readonly host: string;
  /** By path, without the leading slash. They may be changed while the server is up. */
  readonly files: Files;
  readonly dates: Record<string, number>;
  readonly requests: IncomingMessage[];
  /** Returns true when it has answered the request itself. */
  intercept?: (path: string, response: ServerResponse) => unknown;
  manner?: (path: string) => Manner;
  hits(path: string): number;
};

/** Serves files from memory, with listings as nginx writes them. */
export async function serveTree(files: Files): Promise<TreeServer> {
  const server = createServer((request, response) => {
    tree.requests.push(request);
    const path = decodeURIComponent(request.url!.slice(1));
    if (tree.intercept?.(path, response)) return;
    if (path in files)
      return sendFile(request, response, Buffer.from(files[path]!), {
        modified: tree.dates[path],
        ...tree.manner?.(path),
      });
    const below = Object.keys(files).filter((name) => name.startsWith(path.replace(/([^/])$/, "$1/")));
    if (below.length === 0) return void response.writeHead(404).end("<h1>Not here</h1>");
    if (/[^/]$/.test(path)) return void response.writeHead(301, { location: `${request.url}/` }).end();
    const rows = [...new Set(below.map((name) => name.slice(path.length).replace(/\/.*/, "/")))].map((name) => {
      const [, day, month, year, time] = new Date(tree.dates[path + name] ?? MODIFIED).toUTCString().split(" ");
      const size = name.endsWith("/") ? "-" : Buffer.byteLength(files[path + name]!);
      return `<a href="${encodeURI(name)}">${name}</a>  ${day}-${month}-${year} ${time!.slice(0, 5)}  ${size}`;
    });
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<title>Index of /${path}</title><pre><a href="../">../</a>\n${rows.join("\n")}</pre>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const tree: TreeServer = {
    origin: `http://${host}`,
    host,
    files,
    dates: {},
    requests: [],
    hits: (path) => tree.requests.filter(({ url }) => url === `/${path}`).length,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return tree;
}

/** All that a mirror holds of one host, as Latin-1 text by path. */
export function copyOf(dir: string, host: string): Record<string, string> {
  const root = join(dir, "data", host);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, "latin1")]));
}
