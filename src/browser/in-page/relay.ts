import { activity } from "./activity.ts";
import { listen, Map, Promise, stringify, URL } from "./natives.ts";
import { RELAY_BINDING, type RelayAnswer, type RelayedRequest } from "./protocol.ts";

// Chromium takes a request through three processes before we can answer it. A plain one is handed to us directly.

const { Request, Response } = window;
const waiting = new Map<number, (answer: RelayAnswer) => void>();
/** An answer may come after its page has gone, and must then match nothing in the next. */
let lastId = Math.floor(Math.random() * 2 ** 40);

export function answer(id: number, reply: RelayAnswer): void {
  waiting.get(id)?.(reply);
  waiting.delete(id);
}

/** Undefined where the browser has a part to play: CORS, a body, or a cookie that only it knows yet. */
function plainRequest(input: unknown, init: RequestInit | undefined): Request | undefined {
  const method = init?.method ?? (input instanceof Request ? input.method : "GET");
  if (method !== "GET" || activity.cookies > 0) return undefined;
  try {
    const request = new Request(input as RequestInfo, init);
    const isPlain = request.credentials !== "omit" && request.integrity === "" && !request.signal.aborted;
    return isPlain && request.url.startsWith(`${location.origin}/`) ? request : undefined;
  } catch {
    return undefined;
  }
}

export function relayFetches(): void {
  const send: unknown = Reflect.get(window, RELAY_BINDING);
  Reflect.deleteProperty(window, RELAY_BINDING);
  if (typeof send !== "function" || !Uint8Array.fromBase64) return;
  window.fetch = new Proxy(window.fetch, {
    apply(target, self, args: [unknown, RequestInit?]) {
      const askBrowser = (): Promise<Response> => Reflect.apply(target, self, args) as Promise<Response>;
      const request = plainRequest(...args);
      if (!request) return askBrowser();
      const url = withoutHash(request.url);
      return new Promise<Response>((resolve, reject) => {
        listen(request.signal, "abort", () => reject(request.signal.reason));
        waiting.set(++lastId, (reply) => {
          if (reply === "failed") reject(new TypeError("Failed to fetch"));
          else resolve(reply === "ask the browser" ? askBrowser() : Promise.try(responseOf, url, reply));
        });
        const headers = [...request.headers];
        send(stringify({ id: lastId, url, referrer: withoutHash(location.href), headers } satisfies RelayedRequest));
      });
    },
  });
}

function withoutHash(url: string): string {
  return Object.assign(new URL(url), { hash: "" }).href;
}

function responseOf(url: string, { headers, base64 }: Exclude<RelayAnswer, string>): Response {
  const response = new Response(Uint8Array.fromBase64(base64), { headers });
  return Object.defineProperties(response, { url: { value: url }, type: { value: "basic" } });
}
