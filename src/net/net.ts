import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import { settingsFor } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import { accessFor, reachOf } from "./address-guard.ts";
import { type BrowserProxy, openBrowserProxy } from "./browser-proxy.ts";
import { Connections } from "./connections.ts";
import { type Cookies, CookieStore } from "./cookies.ts";
import { Hosts } from "./host-slots.ts";
import { parseProxy, type Proxy } from "./proxies/parse.ts";
import { ProxyPool } from "./proxies/pool.ts";
import { RateLimit } from "./rate-limit.ts";
import { RobotsCache, type RobotsCopies, type RobotsQuery } from "./robots-cache.ts";
import { type Consume, Transport } from "./transport.ts";
import type { Access, NetRequest } from "./types.ts";
import { socketOf } from "./urls.ts";

export type { BrowserProxy, Cookies };

export type NetHooks = {
  /** A host has asked us to stay away until `until`, in epoch milliseconds. */
  onWait?(this: void, what: string, until: number): void;
  /** Hears of each answer, a redirect or one that is retried too. */
  onAnswer?(this: void, method: string, url: URL, status: number): void;
  /** Stands in for `dns.lookup`. */
  readonly lookup?: LookupFunction;
};

export type NetOptions = NetHooks & {
  /** In place of the setting. With any, no request goes out directly. */
  readonly proxies?: readonly Proxy[];
  /** False takes any certificate. */
  readonly verifyCertificates?: boolean;
  /** What a worker has in common with the others of its cluster. */
  readonly shared?: { readonly hosts: Hosts; readonly rate: RateLimit; readonly robots: RobotsCopies };
};

export type HostRules = {
  /** Seconds between pages: the greater of `--frequency` and Crawl-delay. */
  pageDelay: number;
  sitemaps: string[];
};

/** The one way out: every request, the browser's included, goes through here. */
export class Net {
  readonly cookies: Cookies;
  readonly proxies: readonly Proxy[];
  readonly retries: number;
  readonly #pool: ProxyPool;
  readonly #settings: Settings;
  readonly #lookup: LookupFunction;
  readonly #closing = new AbortController();
  readonly #hosts: Hosts;
  readonly #browserProxies: BrowserProxy[] = [];
  readonly #connections: Connections;
  readonly #transport: Transport;
  readonly #robots: RobotsCache;

  constructor(settings: Settings, options: NetOptions = {}) {
    const { proxies = settings.proxy.map(parseProxy), verifyCertificates = true, shared, ...hooks } = options;
    const cookies = new CookieStore();
    const closed = this.#closing.signal;
    this.#hosts = shared?.hosts ?? new Hosts();
    this.cookies = cookies;
    this.proxies = proxies;
    this.retries = settings.retries;
    this.#pool = new ProxyPool(proxies);
    this.#settings = settings;
    this.#lookup = hooks.lookup ?? lookup;
    const connections = new Connections({
      lookup: this.#lookup,
      timeoutMs: settings.timeout * 1000,
      verifyCertificates,
    });
    this.#connections = connections;
    this.#transport = new Transport({
      settings,
      connections,
      proxies: this.#pool,
      hosts: this.#hosts,
      rate: settings.limitRate > 0 ? (shared?.rate ?? new RateLimit(settings.limitRate)) : undefined,
      cookies,
      closed,
      onWait: hooks.onWait,
      onAnswer: hooks.onAnswer,
    });
    // Many requests share the one fetch, so it runs on our signal and not on that of the first to ask.
    this.#robots = new RobotsCache(
      (url, access, consume) =>
        this.#transport.fetch(
          { url: url.href, access, kind: "page", headers: { accept: "*/*" }, signal: closed },
          consume,
        ),
      shared?.robots,
    );
  }

  /** What naming `target` opens. A name that does not resolve opens nothing, and fails when it is fetched. */
  admit(target: URL): Promise<Access> {
    return accessFor(target, this.#lookup);
  }

  /**
   * Hands the response to `consume`, holding a slot of its host meanwhile. After a cut body `consume` runs again from
   * the start. An error status reaches it once the retries are spent; refusals and network trouble throw `NetError`.
   */
  fetch<T>(request: NetRequest, consume: Consume<T>): Promise<T> {
    if (request.kind === "subresource" || request.robots === false) return this.#transport.fetch(request, consume);
    return this.#transport.fetch(request, consume, (url) => this.checkRobots(url, request.access, request.signal));
  }

  /** Throws `NetError` where robots.txt forbids the URL, or cannot be read. */
  async checkRobots(url: URL, access: Access, signal: AbortSignal): Promise<void> {
    if (!settingsFor(this.#settings, url).ignoreRobots)
      await this.#robots.check(this.#robotsQuery(url, access, signal));
  }

  /** A robots.txt that cannot be read adds nothing here; `fetch` is what reports it. */
  async hostRules(url: URL, access: Access, signal: AbortSignal): Promise<HostRules> {
    const { frequency, ignoreRobots, sitemap } = settingsFor(this.#settings, url);
    const file = ignoreRobots && !sitemap ? undefined : await this.#robots.read(this.#robotsQuery(url, access, signal));
    if (!file || "reason" in file) return { pageDelay: frequency, sitemaps: [] };
    return { pageDelay: Math.max(frequency, ignoreRobots ? 0 : file.crawlDelay), sitemaps: [...file.sitemaps] };
  }

  /** For those who retry by themselves. True when the URL's host was down, and is back. */
  sitOutOutage(url: URL, request: Pick<NetRequest, "kind" | "signal">): Promise<boolean> {
    return this.#transport.outages.sitOut(url, request);
  }

  /** The most requests that the URL's host is given at once, through one proxy. */
  slotsFor(url: URL, proxy?: Proxy): number {
    return proxy?.tasksCount ?? settingsFor(this.#settings, url).perHost;
  }

  /** In epoch milliseconds, or 0 when the host is not paused. */
  pausedUntil(url: URL): number {
    return this.#hosts.pausedUntil(socketOf(url));
  }

  async openBrowserProxy(): Promise<BrowserProxy> {
    const proxy = await openBrowserProxy({
      fetch: (request, consume) => this.fetch(request, consume),
      tunnel: (url, access) =>
        this.#pool.use((via) => this.#connections.tunnel(url, reachOf(url, access, this.#settings.allowPrivate), via)),
    });
    this.#browserProxies.push(proxy);
    return proxy;
  }

  /** Ends whatever is still under way. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#hosts.close(this.#closing.signal.reason);
    await Promise.all([this.#connections.close(), ...this.#browserProxies.map((proxy) => proxy.close())]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #robotsQuery(url: URL, access: Access, signal: AbortSignal): RobotsQuery {
    const { allowPrivate, userAgent } = settingsFor(this.#settings, url);
    return { url, access, reach: reachOf(url, access, allowPrivate), userAgent, signal };
  }
}
