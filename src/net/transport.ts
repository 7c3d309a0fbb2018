import { setImmediate } from "node:timers/promises";
import { settingsFor } from "../settings/for-host.ts";
import type { Settings } from "../settings/types.ts";
import { reachOf } from "./address-guard.ts";
import { headersOf } from "./body.ts";
import { type Connections, isForwarded } from "./connections.ts";
import type { CookieStore } from "./cookies.ts";
import { Exchange } from "./exchange.ts";
import { TransferError } from "./failures.ts";
import type { Hosts, HostSlots } from "./host-slots.ts";
import { MAX_OUTAGES, Outages, type Witness } from "./outages.ts";
import { asksToSignIn, ProxyError, signInFailure } from "./proxies/failures.ts";
import type { Proxy } from "./proxies/parse.ts";
import type { ProxyPool } from "./proxies/pool.ts";
import type { RateLimit } from "./rate-limit.ts";
import { firstHop, type Hop, nextHop } from "./redirects.ts";
import { requestHeaders } from "./request-headers.ts";
import { resumedBody } from "./resumed-body.ts";
import { backoffMs, isPassingStatus, QUICK_RETRY_MS, retriesFor, retryAfterMs } from "./retry.ts";
import { NetError, type NetRequest, type NetResponse } from "./types.ts";
import { unpack } from "./unpack.ts";
import { socketOf } from "./urls.ts";
import { sleep } from "./waiting.ts";

/** A page's request that has had no answer for this long is taken for a long poll, and gives its slot back. */
const LONG_POLL_MS = 5000;
/** A redirect may ask for a wait too (RFC 9110, 10.2.3), and a chain may have twenty. */
const MAX_REDIRECT_WAIT_MS = 30_000;
/** How some servers that are up answer HEAD. */
const NOT_IMPLEMENTED = 501;

export type Consume<T> = (response: NetResponse) => Promise<T>;

type Parts = {
  readonly settings: Settings;
  readonly connections: Connections;
  readonly proxies: ProxyPool;
  readonly hosts: Hosts;
  readonly rate: RateLimit | undefined;
  readonly cookies: CookieStore;
  readonly closed: AbortSignal;
  readonly onWait: ((what: string, until: number) => void) | undefined;
  readonly onAnswer: ((method: string, url: URL, status: number) => void) | undefined;
};
type Attempt<T> = {
  readonly request: NetRequest;
  readonly consume: Consume<T>;
  readonly triesBefore: number;
  readonly isLast: boolean;
};
type Step<T> =
  { kind: "done"; value: T } | { kind: "redirect"; hop: Hop; afterMs: number } | { kind: "retry"; afterMs: number };

/** Takes a request through its redirects and retries, one host slot at a time. */
export class Transport {
  readonly outages = new Outages({
    answers: (witness) => this.#answers(witness),
    pause: (url, until) => {
      this.#parts.hosts.pause(socketOf(url), until);
      this.#parts.onWait?.(`${url.host}, which is down`, until);
    },
  });
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** `vet` may refuse any hop by throwing. It runs with no slot held, as it may have to fetch something itself. */
  async fetch<T>(request: NetRequest, consume: Consume<T>, vet?: (url: URL) => Promise<void>): Promise<T> {
    const { settings, closed } = this.#parts;
    const retries = retriesFor(request, request.retries ?? settings.retries);
    const first = firstHop(request);
    let hop = first;
    let triesBefore = 0;
    let outages = 0;
    while (true) {
      request.signal.throwIfAborted();
      closed.throwIfAborted();
      if (vet) await vet(hop.url);
      const step = await this.#route(hop, { request, consume, triesBefore, isLast: triesBefore >= retries });
      if (step.kind === "done") return step.value;
      if (step.kind === "redirect") {
        if (step.afterMs > 0) await sleep(step.afterMs, AbortSignal.any([request.signal, closed]));
        hop = step.hop;
      } else {
        await sleep(step.afterMs, AbortSignal.any([request.signal, closed]));
        triesBefore++;
        // Before the last try and not after it, so that an outage which has just ended costs nothing either.
        if (triesBefore === retries && outages++ < MAX_OUTAGES && (await this.outages.sitOut(hop.url, request)))
          triesBefore = 0;
        // From the start, as a redirect often leads to a signed address that works only once.
        hop = first;
      }
    }
  }

  async #answers({ url, ...rest }: Witness): Promise<boolean> {
    const request = { ...rest, url: url.href, method: "HEAD", retries: 0, follows: () => false };
    try {
      return await this.fetch({ ...request, signal: this.#parts.closed }, ({ status }) =>
        Promise.resolve(status === NOT_IMPLEMENTED || !isPassingStatus(status)),
      );
    } catch (error) {
      if (!(error instanceof NetError)) throw error;
      return !(error instanceof TransferError && error.passing);
    }
  }

  /** Going from a broken proxy to the next spends no retry. */
  async #route<T>(hop: Hop, attempt: Attempt<T>): Promise<Step<T>> {
    const step = (proxy: Proxy | undefined) => this.#step(hop, attempt, proxy);
    try {
      return await (attempt.request.proxy ? step(attempt.request.proxy) : this.#parts.proxies.use(step));
    } catch (error) {
      if (!(error instanceof ProxyError) || !error.passing || attempt.isLast) throw error;
      return { kind: "retry", afterMs: backoffMs(attempt.triesBefore) };
    }
  }

  async #step<T>(hop: Hop, { request, consume, triesBefore, isLast }: Attempt<T>, proxy?: Proxy): Promise<Step<T>> {
    const { settings, connections, hosts, cookies, closed } = this.#parts;
    const { url, method, body } = hop;
    const { kind, signal } = request;
    const host = settingsFor(settings, url);
    closed.throwIfAborted();
    const slots = hosts.of(socketOf(url), proxy?.tasksCount ?? host.perHost, proxy);
    const release = await slots.take({ urgent: kind !== "image" && kind !== "file", retry: triesBefore > 0, signal });
    const terms = { signal, timeoutMs: settings.timeout * 1000, rate: this.#parts.rate };
    const exchange = new Exchange(url, terms);
    let resumed: Exchange | undefined;
    const longPoll = kind === "subresource" ? setTimeout(release, LONG_POLL_MS) : undefined;
    let heldOpen = false;
    try {
      closed.throwIfAborted();
      const headers = requestHeaders(request, hop, { job: settings, host, cookies });
      const dispatcher = connections.dispatcher(url, reachOf(url, request.access, settings.allowPrivate), proxy);
      await exchange.send(dispatcher, { method, headers, body });
      clearTimeout(longPoll);
      this.#parts.onAnswer?.(method, url, exchange.status);
      if (proxy && isForwarded(url, proxy) && asksToSignIn(exchange)) throw signInFailure(proxy, url);
      cookies.receive(headersOf(exchange, "set-cookie"), url);

      if (isPassingStatus(exchange.status)) {
        const pauseMs = this.#easeOff(slots, exchange, url, triesBefore);
        const worthWaiting = kind !== "subresource" || (pauseMs ?? 0) <= QUICK_RETRY_MS;
        // A pause is waited out in the host's queue, where a retry goes first.
        if (!isLast && worthWaiting) return { kind: "retry", afterMs: pauseMs ? 0 : backoffMs(triesBefore) };
      } else {
        slots.answered();
        this.outages.noteAnswer(url, request);
      }

      const next = kind === "subresource" ? undefined : nextHop(hop, exchange);
      if (next && (request.follows?.(new URL(next.url)) ?? true))
        return { kind: "redirect", hop: next, afterMs: Math.min(retryAfterMs(exchange) ?? 0, MAX_REDIRECT_WAIT_MS) };

      if (kind === "file" && !terms.rate && (await exchange.arrivesWhole())) {
        // The next request goes out before this file is written. undici sends it after one turn of the event loop.
        release();
        for (let turn = 0; turn < 2; turn++) await setImmediate();
      }

      const releaseSlot = () => {
        heldOpen = true;
        exchange.holdOpen();
        release();
      };
      const askAgain = async (range: Record<string, string>) => {
        resumed?.close();
        resumed = new Exchange(url, terms);
        await resumed.send(dispatcher, { method, headers: { ...headers, ...range }, body });
        return resumed;
      };
      const resumes = kind === "image" && method === "GET" ? settings.retries : 0;
      const raw = kind === "file" ? exchange.body() : resumedBody(exchange, askAgain, resumes);
      const content = raw ? { headers: exchange.headers, body: raw } : unpack(exchange, url);
      const value = await consume({ url: url.href, status: exchange.status, ...content, releaseSlot });
      return { kind: "done", value };
    } catch (error) {
      signal.throwIfAborted();
      closed.throwIfAborted();
      const { failure } = exchange;
      const fromTheWire = error === failure || (error instanceof Error && error.cause === failure);
      if (!(failure instanceof TransferError) || !fromTheWire) throw error;
      if (heldOpen || failure instanceof ProxyError) throw failure;
      if (failure.refusal.reason === "timeout") slots.overloaded();
      else slots.failed();
      if (isLast || !failure.passing) throw failure;
      return { kind: "retry", afterMs: backoffMs(triesBefore) };
    } finally {
      clearTimeout(longPoll);
      exchange.close();
      resumed?.close();
      release();
    }
  }

  /** Gives a struggling host fewer requests, and pauses it when it asks for that. Returns the length of the pause. */
  #easeOff(slots: HostSlots, exchange: Exchange, url: URL, triesBefore: number): number | undefined {
    const { status } = exchange;
    if (status !== 429 && status !== 503) {
      slots.failed();
      return undefined;
    }
    // A 429 is about us whatever else it says. A bare 503 may be about this one URL.
    const pauseMs = retryAfterMs(exchange) ?? (status === 429 ? backoffMs(triesBefore) : undefined);
    if (pauseMs === undefined) slots.failed();
    else slots.overloaded();
    if (!pauseMs) return undefined;
    const now = Date.now();
    const until = Math.ceil(now + pauseMs);
    // Requests that were under way together are turned away together, which is one piece of news.
    const isNews = slots.pausedUntil <= now || until > slots.pausedUntil + 1000;
    slots.pause(until);
    if (isNews) this.#parts.onWait?.(`${url.host}, which answered ${status}`, until);
    return pauseMs;
  }
}
