import { unescape } from "node:querystring";
import { UsageError } from "../../errors.ts";

export type Proxy = {
  readonly protocol: "http" | "https" | "socks4" | "socks4a" | "socks5";
  readonly hostname: string;
  readonly port: number;
  readonly username: string;
  readonly password: string;
  /** Requests at once to each host through this proxy, in place of the setting. */
  readonly tasksCount?: number;
  /** For messages: it has no credentials. */
  readonly label: string;
};

const DEFAULT_PORTS = { http: 80, https: 443, socks4: 1080, socks4a: 1080, socks5: 1080 };

/** Reads `<scheme>://[user:password@]host[:port][ tasks-count=N]`. Errors never quote it, as it may hold a password. */
export function parseProxy(text: string): Proxy {
  const [address = "", ...options] = text.trim().split(/\s+/);
  const url = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (!url?.hostname || url.pathname.length > 1 || url.search || url.hash || options.some((it) => it.includes("@"))) {
    throw new UsageError("A proxy is written like socks5://user:password@host:1080. Percent-encode the password.");
  }
  const scheme = url.protocol.slice(0, -1).replace("socks5h", "socks5");
  if (!Object.hasOwn(DEFAULT_PORTS, scheme)) {
    throw new UsageError("A proxy must start with http://, https://, socks4://, socks4a:// or socks5://.");
  }
  const protocol = scheme as Proxy["protocol"];
  const port = Number(url.port || DEFAULT_PORTS[protocol]);
  const label = `${protocol}://${url.hostname}:${port}`;
  const count = /^tasks-count=([1-9]\d{0,3})$/.exec(options.join(" "))?.[1];
  if (options.length > 0 && !count) {
    throw new UsageError(`Only "tasks-count=N", with N from 1 to 9999, may follow the proxy ${label}.`);
  }
  const [username, password] = [unescape(url.username), unescape(url.password)];
  return { protocol, hostname: url.hostname, port, username, password, tasksCount: Number(count) || undefined, label };
}
