import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { messageOf } from "../../errors.ts";
import { unbracketed } from "../address-guard.ts";
import { portOf, socketOf } from "../urls.ts";
import { onwardFailure, ProxyError, signInFailure } from "./failures.ts";
import type { Proxy } from "./parse.ts";

export function speaksHttp(proxy: Proxy): boolean {
  return proxy.protocol === "http" || proxy.protocol === "https";
}

export function proxyHeaders({ username, password }: Proxy): Record<string, string> {
  if (!username && !password) return {};
  return { "proxy-authorization": `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
}

/** Has the proxy at the other end of `socket` join it to `target`. */
export function handshake(socket: Socket, proxy: Proxy, target: URL, timeoutMs: number): Promise<void> {
  return (speaksHttp(proxy) ? httpConnect : socksConnect)(socket, proxy, target, timeoutMs);
}

async function httpConnect(socket: Socket, proxy: Proxy, target: URL, timeoutMs: number): Promise<void> {
  const path = socketOf(target);
  const headers = { host: path, connection: "keep-alive", ...proxyHeaders(proxy) };
  const asking = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  asking.on("error", () => socket.destroy());
  const answer = await once(asking, "connect", { signal: AbortSignal.timeout(timeoutMs) }).catch(() => {
    throw new ProxyError(proxy, "gave no answer that an HTTP proxy would", target);
  });
  const [{ statusCode = 0 }, , head] = answer as [IncomingMessage, Socket, Buffer];
  // Some proxies answer a wrong password with 401.
  if (statusCode === 407 || statusCode === 401) throw signInFailure(proxy, target);
  if (statusCode >= 300) throw onwardFailure(proxy, target, `it answered ${statusCode}`);
  if (head.length > 0) socket.unshift(head);
}

async function socksConnect(socket: Socket, proxy: Proxy, target: URL, timeoutMs: number): Promise<void> {
  const { socksConnector } = await import("fetch-socks");
  const { hostname: host, port, username: userId, password } = proxy;
  const type = proxy.protocol === "socks5" ? 5 : 4;
  const connect = socksConnector({ type, host, port, userId, password }, { timeout: timeoutMs });
  const to = { protocol: "http:", hostname: unbracketed(target.hostname), port: String(portOf(target)) };
  const error = await new Promise<Error | null>((resolve) =>
    connect({ ...to, httpSocket: socket }, (fault, _) => resolve(fault)),
  );
  if (!error) return;
  const message = messageOf(error);
  if (/authentication/i.test(message)) throw signInFailure(proxy, target);
  if (/rejected connection/i.test(message)) throw onwardFailure(proxy, target, message);
  throw new ProxyError(proxy, `failed: ${message}`, target);
}
