import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { headerOf, readBody } from "./body.ts";
import { HOP_BY_HOP } from "./request-headers.ts";
import { type Access, NetError, type NetRequest, type NetResponse } from "./types.ts";
import { socketOf } from "./urls.ts";

const NOTHING_NAMED: Access = { target: "", loopback: false, privateHosts: [] };
/** The browser tells of a socket and opens it at the same time, so the permission may come a moment late. */
const GRACE_MS = 500;
/** A permission is for the page at hand, and not for whatever page comes an hour later. */
const GRANT_MS = 5 * 60_000;
const MAX_UPLOAD_BYTES = 32 * 1024 * 1024;

export type BrowserProxy = {
  /** For Playwright's `proxy.server`. */
  readonly server: string;
  /** Lets the browser reach the host and port of `url` as far as `access` allows. Public hosts need no permission. */
  allowSocket(url: string, access: Access): void;
  close(): Promise<void>;
};

type WayOut = {
  fetch(request: NetRequest, consume: (response: NetResponse) => Promise<void>): Promise<void>;
  tunnel(url: URL, access: Access): Promise<Socket>;
};

/** An HTTP proxy on loopback, for the traffic that the browser does not let us answer request by request. */
export async function openBrowserProxy(out: WayOut): Promise<BrowserProxy> {
  const grants = new Grants();
  const clients = new Set<Socket>();
  const server = createServer((request, response) => {
    relay(request, response, out, grants).catch(() => response.destroy());
  });
  server.on("connect", (request: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on("error", () => client.destroy());
    splice(request, client, head, out, grants).catch((error: unknown) => {
      client.end(`HTTP/1.1 ${statusFor(error)} Not Connected\r\n\r\n`, () => client.destroy());
    });
  });
  server.on("connection", (client: Socket) => {
    clients.add(client);
    client.once("close", () => clients.delete(client));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    server: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    allowSocket: (url, access) => grants.add(url, access),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const client of clients) client.destroy();
      await closed;
    },
  };
}

class Grants {
  /** In order of expiry. */
  readonly #bySocket = new Map<string, { access: Access; expires: number }>();
  #added = Promise.withResolvers<void>();

  add(address: string, access: Access): void {
    const url = URL.parse(address);
    if (!url) return;
    const socket = socketOf(url);
    // A seed that opens nothing must not take away what another seed's page is using.
    if (!access.loopback && !access.privateHosts.includes(url.hostname) && this.#find(url)) return;
    this.#bySocket.delete(socket);
    this.#bySocket.set(socket, { access, expires: Date.now() + GRANT_MS });
    for (const [key, { expires }] of this.#bySocket) {
      if (expires > Date.now()) break;
      this.#bySocket.delete(key);
    }
    this.#added.resolve();
    this.#added = Promise.withResolvers();
  }

  /** Runs `connect` with what was granted, and once more if the guard refuses and a permission is just arriving. */
  async use<T>(url: URL, connect: (access: Access) => Promise<T>): Promise<T> {
    const granted = this.#find(url);
    try {
      return await connect(granted ?? NOTHING_NAMED);
    } catch (error) {
      const late = !granted && statusFor(error) === 403 ? await this.#awaited(url) : undefined;
      if (!late) throw error;
      return await connect(late);
    }
  }

  async #awaited(url: URL): Promise<Access | undefined> {
    const deadline = once(AbortSignal.timeout(GRACE_MS), "abort");
    while (!this.#find(url)) if (await Promise.race([deadline, this.#added.promise])) break;
    return this.#find(url);
  }

  #find(url: URL): Access | undefined {
    const grant = this.#bySocket.get(socketOf(url));
    return grant && grant.expires > Date.now() ? grant.access : undefined;
  }
}

/** CONNECT carries https, and WebSockets of either scheme. */
async function splice(request: IncomingMessage, client: Duplex, head: Buffer, out: WayOut, grants: Grants) {
  const url = new URL(`http://${request.url}`);
  const upstream = await grants.use(url, (access) => out.tunnel(url, access));
  client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
  upstream.write(head);
  // When one way fails, pipeline destroys both sockets, and there is nobody left to tell.
  await Promise.allSettled([pipeline(client, upstream), pipeline(upstream, client)]);
}

async function relay(request: IncomingMessage, response: ServerResponse, out: WayOut, grants: Grants) {
  const url = URL.parse(request.url ?? "");
  const body = await readBody({ headers: request.headers, body: request }, MAX_UPLOAD_BYTES);
  if (!url || !body) {
    response.writeHead(url ? 413 : 400, { connection: "close" }).end();
    return;
  }
  const gone = new AbortController();
  response.once("close", () => gone.abort());
  const asked = {
    url: url.href,
    kind: "subresource",
    method: request.method,
    headers: Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)])),
    body: body.length > 0 ? body : undefined,
    signal: gone.signal,
  } as const;
  try {
    await grants.use(url, (access) => out.fetch({ ...asked, access }, (answer) => pass(answer, response)));
  } catch (error) {
    response.writeHead(statusFor(error)).end();
  }
}

async function pass(answer: NetResponse, response: ServerResponse): Promise<void> {
  if (headerOf(answer, "content-type")?.startsWith("text/event-stream")) answer.releaseSlot();
  const headers = Object.entries(answer.headers).filter(([name]) => !HOP_BY_HOP.has(name));
  response.writeHead(answer.status, Object.fromEntries(headers)).flushHeaders();
  // A cut cannot be retried once the browser has the headers; pipeline hands it on by destroying the response.
  await pipeline(answer.body, response).catch(() => {});
}

function statusFor(error: unknown): number {
  return error instanceof NetError && error.refusal.reason === "private-address" ? 403 : 502;
}
