import type { Dispatcher } from "undici";
import { TransferError, transferFailure } from "./failures.ts";
import type { RateLimit } from "./rate-limit.ts";
import type { NetResponse } from "./types.ts";
import { pathAndQuery } from "./urls.ts";

/** A body that comes more slowly than this is dripping, and runs out of time as a silent one does. */
const MIN_BYTES_PER_SECOND = 128;
/** Unread bytes at which the socket is paused. */
const HIGH_WATER = 256 * 1024;
const SHORT_BODY = 64 * 1024;
const LEFT_EARLY = new Error("The rest of the body was not wanted.");

export type Dispatch = Pick<Dispatcher, "dispatch">;
export type Message = { method: string; headers: Record<string, string>; body: Uint8Array | undefined };
type Terms = { signal: AbortSignal; timeoutMs: number; rate: RateLimit | undefined };

/** One request and its response as it is on the wire. It is undici's handler itself, which saves a stream a request. */
export class Exchange implements Dispatcher.DispatchHandler {
  status = 0;
  headers: NetResponse["headers"] = {};
  /** What ended the transfer before its time. */
  failure: unknown;

  readonly #url: URL;
  readonly #terms: Terms;
  readonly #chunks: Buffer[] = [];
  #unread = 0;
  #complete = false;
  #heldOpen = false;
  /** Waiting for the server spends it; each byte earns some back, up to the timeout. */
  #patienceMs: number;
  #controller: Dispatcher.DispatchController | undefined;
  #wake: (() => void) | undefined;
  #endThrottle: (() => void) | undefined;
  readonly #onAbort = () => this.fail(this.#terms.signal.reason);

  constructor(url: URL, terms: Terms) {
    this.#url = url;
    this.#terms = terms;
    this.#patienceMs = terms.timeoutMs;
  }

  /** Resolves once the status and headers are in. Whatever happens, `close` must follow. */
  async send(dispatcher: Dispatch, message: Message): Promise<void> {
    this.#terms.signal.throwIfAborted();
    this.#terms.signal.addEventListener("abort", this.#onAbort);
    dispatcher.dispatch({ origin: this.#url.origin, path: pathAndQuery(this.#url), ...message }, this);
    while (this.status === 0) {
      if (this.failure !== undefined) throw this.failure;
      await this.#progress();
    }
    this.#patienceMs = this.#terms.timeoutMs;
  }

  async *body(): AsyncGenerator<Buffer, void> {
    try {
      while (true) {
        // What came before a cut is still given out: a header in it may be all that the reader needs.
        if (this.failure !== undefined && (this.#unread === 0 || this.#terms.signal.aborted)) throw this.failure;
        const chunk = this.#chunks.shift();
        if (chunk) {
          this.#unread -= chunk.length;
          if (this.#terms.rate) await this.#throttle(this.#terms.rate.book(chunk.length));
          if (this.#unread < HIGH_WATER) this.#controller?.resume();
          yield chunk;
        } else if (this.#complete) return;
        else await this.#progress();
      }
    } finally {
      if (!this.#complete) this.fail(LEFT_EARLY);
    }
  }

  /** All of the body has come, and been read. */
  get isDrained(): boolean {
    return this.#complete && this.#unread === 0;
  }

  /** Waits for the last byte of a short body, which stays to be read. False for a long one, or a cut one. */
  async arrivesWhole(): Promise<boolean> {
    const isShort = Number(this.headers["content-length"]) <= SHORT_BODY;
    while (isShort && !this.#complete && this.failure === undefined) await this.#progress();
    return this.#complete;
  }

  /** For a stream whose silences are no fault. Only the signal ends it. */
  holdOpen(): void {
    this.#heldOpen = true;
  }

  fail(error: unknown): void {
    this.failure ??= error;
    if (!this.#complete) this.#controller?.abort(LEFT_EARLY);
    this.#wake?.();
    if (this.#terms.signal.aborted) this.#endThrottle?.();
  }

  close(): void {
    this.#terms.signal.removeEventListener("abort", this.#onAbort);
    if (!this.#complete) this.fail(LEFT_EARLY);
    this.#endThrottle?.();
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.failure !== undefined) controller.abort(LEFT_EARLY);
  }

  onResponseStart(_: Dispatcher.DispatchController, status: number, headers: NetResponse["headers"]): void {
    if (status < 200) return;
    this.status = status;
    this.headers = trimmed(headers);
    this.#wake?.();
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (chunk.length === 0) return;
    this.#chunks.push(chunk);
    this.#unread += chunk.length;
    this.#patienceMs += (chunk.length * 1000) / MIN_BYTES_PER_SECOND;
    if (this.#unread >= HIGH_WATER) controller.pause();
    this.#wake?.();
  }

  onResponseEnd(): void {
    this.#complete = true;
    this.#wake?.();
  }

  onResponseError(_: Dispatcher.DispatchController, error: Error): void {
    this.failure ??= transferFailure(error, this.#url, this.#controller !== undefined);
    this.#wake?.();
  }

  async #progress(): Promise<void> {
    this.#patienceMs = Math.min(this.#patienceMs, this.#terms.timeoutMs);
    const timer = setTimeout(() => this.#timeOut(), Math.max(1, Math.ceil(this.#patienceMs)));
    const start = performance.now();
    await new Promise<void>((resolve) => (this.#wake = resolve));
    clearTimeout(timer);
    this.#patienceMs -= performance.now() - start;
  }

  #timeOut(): void {
    if (this.#heldOpen) return;
    const connected = this.#controller !== undefined;
    const what = this.status ? "sent next to nothing" : connected ? "gave no answer" : "accepted no connection";
    const detail = `${this.#url.host} ${what} for ${this.#terms.timeoutMs / 1000} s; --timeout allows longer`;
    const reason = connected ? "timeout" : "unreachable";
    this.fail(new TransferError({ reason, detail }, { url: this.#url, connected }));
  }

  async #throttle(ms: number): Promise<void> {
    if (ms < 1) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, ms);
    this.#endThrottle = resolve;
    await promise;
    clearTimeout(timer);
    this.#terms.signal.throwIfAborted();
  }
}

/** undici leaves on the blanks after a value, which are no part of it (RFC 9110, 5.5). */
function trimmed(headers: NetResponse["headers"]): NetResponse["headers"] {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(withoutEndBlanks) : value && withoutEndBlanks(value),
    ]),
  );
}

/** `trimEnd` would also take 0xA0, which ends some UTF-8 letters. */
function withoutEndBlanks(value: string): string {
  let end = value.length;
  while (value[end - 1] === " " || value[end - 1] === "\t") end--;
  return value.slice(0, end);
}
