import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { openCollection } from "../collection/open.ts";
import { messageOf, UsageError } from "../errors.ts";
import { parseSetting } from "../settings/parse.ts";
import { USUAL_PORT, VIEW } from "../settings/view.ts";
import { PictureSender, type Rendition } from "./pictures.ts";
import { type Queries, queriesOf } from "./queries.ts";
import { isFromElsewhere, refuse, SAFE_HEADERS } from "./responses.ts";
import type { Viewer, ViewOptions } from "./types.ts";

const LOOPBACK = "127.0.0.1";
const ASSETS = new Map([
  ["/", { name: "index.html", type: "text/html; charset=utf-8" }],
  ["/main.js", { name: "main.js", type: "text/javascript" }],
  ["/style.css", { name: "style.css", type: "text/css" }],
  ["/icon.svg", { name: "icon.svg", type: "image/svg+xml" }],
]);

export async function startViewer(options: ViewOptions): Promise<Viewer> {
  const port = options.port === undefined ? undefined : (parseSetting(VIEW.port, options.port, "--port") as number);
  await using undo = new AsyncDisposableStack();
  const collection = undo.use(await openCollection(options, { scans: true, needsFiles: true }));
  const [queries, pictures] = [queriesOf(collection), new PictureSender(collection)];

  const server = createServer((request, response) => {
    answer(request, response.setHeaders(SAFE_HEADERS), queries, pictures).catch((error: unknown) =>
      refuse(
        response,
        500,
        `Cannot read the collection (${messageOf(error)}). Check its folder with bowerbird status.`,
      ),
    );
  });
  await listen(server, port);
  undo.defer(async () => {
    server.close().closeAllConnections();
    await once(server, "close");
  });

  const open = undo.move();
  const close = () => open.disposeAsync();
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, close, [Symbol.asyncDispose]: close };
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), "listening");
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    const problem = (cause as NodeJS.ErrnoException).code === "EADDRINUSE" ? "it is in use" : messageOf(cause);
    throw new UsageError(`Cannot listen on port ${port}: ${problem}. Choose another, or --port 0 for any free one.`, {
      cause,
    });
  }
}

async function answer(request: IncomingMessage, response: ServerResponse, queries: Queries, pictures: PictureSender) {
  if (isFromElsewhere(request)) return refuse(response, 403, "Open the address that bowerbird view printed.");
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(response.setHeader("allow", "GET, HEAD"), 405, "The viewer only reads.");
  }
  const { pathname = "", searchParams = new URLSearchParams() } = URL.parse(request.url!, `http://${LOOPBACK}`) ?? {};

  const asset = ASSETS.get(pathname);
  if (asset) {
    const body = await readFile(join(import.meta.dirname, "page", asset.name));
    return void response.writeHead(200, { "content-type": asset.type }).end(body);
  }
  const [, rendition, id] = /^\/(thumbnail|large|file)\/(\d{1,15})$/.exec(pathname) ?? [];
  if (rendition) return pictures.send(rendition as Rendition, Number(id), request, response);

  const name = /^\/api\/(\w+)$/.exec(pathname)?.[1] ?? "";
  if (!Object.hasOwn(queries, name)) return refuse(response, 404, "There is nothing here. The viewer is at /.");
  const result = await queries[name as keyof Queries](searchParams);
  response.writeHead(200, { "content-type": "application/json" });
  response.end(typeof result === "string" ? result : JSON.stringify(result));
}
