import { listen, Promise, realClearTimeout, realSetTimeout, Set, URL, watch } from "./natives.ts";
import { PATIENCE } from "./patience.ts";

/** Counters that only grow, so that a change between two readings shows that something happened. */
export const activity = {
  stirs: 0,
  mutations: 0,
  changes: 0,
  cookies: 0,
  requests: 0,
  news: 0,
  images: 0,
  /** Files that no earlier route of this document had named. */
  firsts: 0,
  waitsForRequests: true,
};

export const held = new Set<string>();

/** For an answer that may never come, as from a worker or a socket. */
const ANSWER_PATIENCE = 1500;

let pending = 0;
let onIdle: (() => void) | undefined;

/** Counts as pending work until the returned function is called, or patience runs out. */
export function begin(patience: number, onGivenUp?: () => void): () => void {
  let open = true;
  const end = (): void => {
    if (!open) return;
    open = false;
    realClearTimeout(timer);
    activity.stirs++;
    if (--pending === 0) onIdle?.();
  };
  const timer = realSetTimeout(() => {
    onGivenUp?.();
    end();
  }, patience);
  pending++;
  return end;
}

/** Work that overlaps may never leave the page idle, so the wait ends after `patience` in any case. */
export function whenIdle(patience: number): Promise<void> | undefined {
  if (pending === 0) return undefined;
  return new Promise((resolve) => {
    const timer = realSetTimeout(resolve, patience);
    onIdle = () => resolve(realClearTimeout(timer));
  });
}

export function until(target: EventTarget, types: readonly string[], end: () => void): void {
  for (const type of types) listen(target, type, end);
}

function untilSettled(promise: unknown, end: () => void): void {
  (promise as Promise<unknown>).then(end, end);
}

function beginRequest(url: unknown): () => void {
  activity.requests++;
  const path = URL.parse(url instanceof Request ? url.url : String(url), location.href)?.pathname ?? "";
  if (!activity.waitsForRequests) return () => activity.stirs++;
  return held.has(path) ? begin(PATIENCE.heldRequest) : begin(PATIENCE.request, () => held.add(path));
}

/** Expects one answer to being created, and one to each message. */
function trackAnswers(name: "Worker" | "WebSocket" | "EventSource", send: string): void {
  const waits = new WeakMap<object, (() => void)[]>();
  const expect = (peer: object, patience = ANSWER_PATIENCE): unknown => waits.get(peer)?.push(begin(patience));
  watch(window[name].prototype as unknown as Record<string, unknown>, send, (peer) => void expect(peer));
  const tracked = new Proxy(window[name], {
    construct(target, args, newTarget) {
      const peer = Reflect.construct(target, args, newTarget) as EventTarget;
      waits.set(peer, []);
      expect(peer, name === "EventSource" ? 2 * ANSWER_PATIENCE : ANSWER_PATIENCE);
      until(peer, ["message", "error", "close"], () => {
        activity.stirs++;
        for (const end of waits.get(peer)!.splice(0)) realSetTimeout(end, 15);
      });
      return peer;
    },
  });
  Object.assign(window, { [name]: tracked });
}

/** A shared worker answers through a port of its own. */
function trackSharedWorkers(): void {
  window.SharedWorker &&= new Proxy(SharedWorker, {
    construct(target, args, newTarget) {
      const worker = Reflect.construct(target, args, newTarget) as SharedWorker;
      const end = begin(ANSWER_PATIENCE);
      listen(worker.port, "message", () => realSetTimeout(end, 15));
      return worker;
    },
  });
}

export function trackActivity(): void {
  watch(window, "fetch", (_, [url], result) => untilSettled(result, beginRequest(url)));
  const urls = new WeakMap<object, unknown>();
  watch(XMLHttpRequest.prototype, "open", (request, [, url]) => urls.set(request, url));
  watch(XMLHttpRequest.prototype, "send", (request) => {
    if (request.readyState !== request.DONE) until(request, ["loadend"], beginRequest(urls.get(request)));
  });

  const promised = (patience: number) => (_: unknown, __: unknown, result: unknown) =>
    untilSettled(result, begin(patience));
  for (const name of ["json", "text", "blob", "arrayBuffer", "bytes"] as const) {
    watch(Response.prototype, name, promised(ANSWER_PATIENCE));
  }
  for (const name of ["text", "arrayBuffer"] as const) watch(Blob.prototype, name, promised(ANSWER_PATIENCE));
  for (const name of ["decrypt", "digest", "importKey"] as const) watch(crypto.subtle, name, promised(ANSWER_PATIENCE));
  watch(window, "createImageBitmap", promised(ANSWER_PATIENCE));
  watch(ReadableStreamDefaultReader.prototype, "read", promised(50));
  for (const name of ["readAsDataURL", "readAsText", "readAsArrayBuffer"] as const) {
    watch(FileReader.prototype, name, (reader) => until(reader, ["loadend"], begin(ANSWER_PATIENCE)));
  }
  const stored = (_: unknown, __: unknown, request: unknown): void =>
    until(request as IDBRequest, ["success", "error"], begin(ANSWER_PATIENCE));
  watch(IDBFactory.prototype, "open", stored);
  for (const name of ["get", "getAll", "put"] as const) watch(IDBObjectStore.prototype, name, stored);

  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie")!;
  watch(cookie, "set", () => activity.cookies++);
  Object.defineProperty(Document.prototype, "cookie", cookie);
  watch(window.cookieStore as CookieStore | undefined, "set", () => activity.cookies++);

  // Frameworks schedule their rendering through messages.
  watch(MessagePort.prototype, "postMessage", () => activity.stirs++);
  watch(window, "postMessage", () => activity.stirs++);
  trackAnswers("Worker", "postMessage");
  trackSharedWorkers();
  trackAnswers("WebSocket", "send");
  trackAnswers("EventSource", "send");
}
