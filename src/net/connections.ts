import { createRequire } from "node:module";
import type { LookupFunction, Socket } from "node:net";
import type * as undici from "undici";
import { guardedLookup, type Reach, refuseLiteral, unbracketed } from "./address-guard.ts";
import { portOf } from "./urls.ts";

// undici's entry point also loads fetch, WebSocket, caches and mocks, which takes four times as long as these.
const require = createRequire(import.meta.url);
const Agent = require("undici/lib/dispatcher/agent.js") as typeof undici.Agent;
const buildConnector = require("undici/lib/core/connect.js") as typeof undici.buildConnector;

/** Chromium's limit. Node's 16 KB is too little for some sites' cookies and content policies. */
const MAX_HEADER_BYTES = 256 * 1024;

type Route = { readonly connect: undici.buildConnector.connector; readonly agent: undici.Agent };

/** Opens every socket. Each reach has a pool of its own, so that no request inherits a socket it could not open. */
export class Connections {
  readonly #routes = new Map<Reach, Route>();
  readonly #sockets = new Set<Socket>();
  readonly #lookup: LookupFunction;
  readonly #timeoutMs: number;

  constructor(lookup: LookupFunction, timeoutMs: number) {
    this.#lookup = lookup;
    this.#timeoutMs = Math.ceil(timeoutMs);
  }

  dispatcher(reach: Reach): undici.Dispatcher {
    return this.#route(reach).agent;
  }

  /** A plain TCP connection to the URL's host and port. */
  tunnel(url: URL, reach: Reach): Promise<Socket> {
    const to = { protocol: "http:", hostname: unbracketed(url.hostname), port: String(portOf(url)) };
    return new Promise((resolve, reject) => {
      this.#route(reach).connect(to, (error, socket) => (error ? reject(error) : resolve(socket)));
    });
  }

  async close(): Promise<void> {
    const closing = [...this.#routes.values()].map(({ agent }) => agent.destroy());
    // An agent does not know of tunnels, nor of a socket that is still connecting.
    for (const socket of this.#sockets) socket.destroy(new Error("closed"));
    await Promise.all(closing);
  }

  #route(reach: Reach): Route {
    return this.#routes.getOrInsertComputed(reach, () => {
      const connect = this.#connector(reach);
      // An exchange keeps its own clock, which stops while we are the ones who hold the transfer up.
      const agent = new Agent({ connect, headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES });
      return { connect, agent };
    });
  }

  /** The one place where sockets are made: a connector that goes through a proxy would take the place of `direct`. */
  #connector(reach: Reach): undici.buildConnector.connector {
    const direct = buildConnector({ lookup: guardedLookup(this.#lookup, reach), timeout: this.#timeoutMs });
    return (options, callback) => {
      const refusal = refuseLiteral(options.hostname, reach);
      if (refusal) {
        queueMicrotask(() => callback(refusal, null));
        return;
      }
      // Typed as void, but it returns the socket.
      const socket = direct(options, callback) as unknown as Socket;
      this.#sockets.add(socket);
      socket.once("close", () => this.#sockets.delete(socket));
    };
  }
}
