import { createRequire } from "node:module";
import type { LookupFunction, Socket } from "node:net";
import type * as undici from "undici";
import { messageOf } from "../errors.ts";
import {
  guardedIPv4,
  guardedLookup,
  type Reach,
  refuseLiteral,
  refuseLocalName,
  unbracketed,
} from "./address-guard.ts";
import type { Dispatch } from "./exchange.ts";
import { ProxyError } from "./proxies/failures.ts";
import { handshake, proxyHeaders, speaksHttp } from "./proxies/handshakes.ts";
import type { Proxy } from "./proxies/parse.ts";
import { portOf } from "./urls.ts";

// undici's entry point also loads fetch, WebSocket, caches and mocks, which takes four times as long as these.
const require = createRequire(import.meta.url);
const Agent = require("undici/lib/dispatcher/agent.js") as typeof undici.Agent;
const buildConnector = require("undici/lib/core/connect.js") as typeof undici.buildConnector;

/** Chromium's limit. Node's 16 KB is too little for some sites' cookies and content policies. */
const MAX_HEADER_BYTES = 256 * 1024;

type Endpoint = undici.buildConnector.Options;
type Terms = { readonly lookup: LookupFunction; readonly timeoutMs: number; readonly verifyCertificates: boolean };

/** Opens every socket. Each reach has a pool of its own, so that no request inherits a socket it could not open. */
export class Connections {
  readonly #agents = new Map<Proxy | undefined, Map<Reach, undici.Agent>>();
  readonly #connectors = new Map<Reach | "proxy", undici.buildConnector.connector>();
  readonly #sockets = new Set<Socket>();
  readonly #terms: Terms;
  #closed = false;

  constructor(terms: Terms) {
    this.#terms = { ...terms, timeoutMs: Math.ceil(terms.timeoutMs) };
  }

  dispatcher(url: URL, reach: Reach, proxy?: Proxy): Dispatch {
    const agent = this.#agent(reach, proxy);
    if (!proxy || !isForwarded(url, proxy)) return agent;
    return {
      dispatch(options, handler) {
        const headers = { ...(options.headers as Record<string, string>), ...proxyHeaders(proxy) };
        return agent.dispatch({ ...options, path: url.origin + options.path, headers }, handler);
      },
    };
  }

  /** A plain TCP connection to the URL's host and port. */
  async tunnel(url: URL, reach: Reach, proxy?: Proxy): Promise<Socket> {
    this.#guard(url.hostname, reach, proxy);
    if (proxy) return await this.#through(proxy, url, reach);
    return await this.#open(reach, { protocol: "http:", hostname: unbracketed(url.hostname), port: `${portOf(url)}` });
  }

  async close(): Promise<void> {
    this.#closed = true;
    const agents = [...this.#agents.values()].flatMap((byReach) => [...byReach.values()]);
    const closing = agents.map((agent) => agent.destroy());
    // An agent does not know of tunnels, nor of a socket that is still connecting.
    for (const socket of this.#sockets) socket.destroy(new Error("closed"));
    await Promise.all(closing);
  }

  #agent(reach: Reach, proxy: Proxy | undefined): undici.Agent {
    const byReach = this.#agents.getOrInsertComputed(proxy, () => new Map());
    return byReach.getOrInsertComputed(reach, () => {
      const connect: undici.buildConnector.connector = (endpoint, callback) => {
        this.#connect(endpoint, reach, proxy).then(
          (socket) => callback(null, socket),
          (error: Error) => callback(error, null),
        );
      };
      // An exchange keeps its own clock, which stops while we are the ones who hold the transfer up.
      return new Agent({ connect, headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES });
    });
  }

  async #connect(endpoint: Endpoint, reach: Reach, proxy: Proxy | undefined): Promise<Socket> {
    this.#guard(endpoint.hostname, reach, proxy);
    if (!proxy) return await this.#open(reach, endpoint);
    const url = new URL(`${endpoint.protocol}//${endpoint.host}`);
    if (isForwarded(url, proxy)) return await this.#toProxy(proxy, url);
    const httpSocket = await this.#through(proxy, url, reach);
    return url.protocol === "https:" ? await this.#open(reach, { ...endpoint, httpSocket }) : httpSocket;
  }

  /** A proxy looks names up itself, so behind one only what a name says outright can be judged. */
  #guard(hostname: string, reach: Reach, proxy: Proxy | undefined): void {
    const refusal = refuseLiteral(hostname, reach) ?? (proxy && refuseLocalName(hostname, reach));
    if (refusal) throw refusal;
  }

  async #through(proxy: Proxy, url: URL, reach: Reach): Promise<Socket> {
    const target = new URL(url);
    // SOCKS 4 carries nothing but an IPv4 address.
    if (proxy.protocol === "socks4") target.hostname = await guardedIPv4(url.hostname, this.#terms.lookup, reach);
    const socket = await this.#toProxy(proxy, url);
    try {
      await handshake(socket, proxy, target, Math.ceil(this.#terms.timeoutMs * 0.9));
      return socket;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  }

  /** The user named the proxy, so it may be anywhere. That opens its address to nothing else. */
  async #toProxy(proxy: Proxy, url: URL): Promise<Socket> {
    const protocol = proxy.protocol === "https" ? "https:" : "http:";
    const endpoint = { protocol, host: proxy.hostname, hostname: unbracketed(proxy.hostname), port: `${proxy.port}` };
    return await this.#open("proxy", endpoint).catch((error: NodeJS.ErrnoException) => {
      throw new ProxyError(proxy, `could not be reached (${messageOf(error) || error.code})`, url);
    });
  }

  /** The one place where sockets are made. */
  #open(reach: Reach | "proxy", endpoint: Endpoint): Promise<Socket> {
    const { lookup, timeoutMs, verifyCertificates } = this.#terms;
    const connect = this.#connectors.getOrInsertComputed(reach, () =>
      buildConnector({
        lookup: guardedLookup(lookup, reach === "proxy" ? "any" : reach),
        // A silent proxy must be found out before the request's own clock blames the host.
        timeout: reach === "proxy" ? Math.ceil(timeoutMs / 2) : timeoutMs,
        allowH2: reach !== "proxy",
        ...(verifyCertificates ? {} : { rejectUnauthorized: false }),
      }),
    );
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error("closed");
      // Typed as void, but it returns the socket.
      const socket = connect(endpoint, (error, open) => (error ? reject(error) : resolve(open))) as unknown as Socket;
      this.#sockets.add(socket);
      socket.once("close", () => this.#sockets.delete(socket));
    });
  }
}

/** Plain HTTP is handed to an HTTP proxy request by request, as many allow CONNECT to port 443 only. */
export function isForwarded(url: URL, proxy: Proxy | undefined): boolean {
  return proxy !== undefined && speaksHttp(proxy) && url.protocol === "http:";
}
