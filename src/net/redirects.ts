import { headerOf, headersOf } from "./body.ts";
import { refererFor } from "./referrer.ts";
import { NetError, type NetRequest, type NetResponse } from "./types.ts";
import { isHttp, withoutCredentials } from "./urls.ts";

/** As in browsers. */
export const MAX_REDIRECTS = 20;
/** Four times what nginx and Apache take by default. */
export const MAX_URL_LENGTH = 32_768;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** One step in a chain of redirects. */
export type Hop = {
  readonly url: URL;
  readonly redirects: number;
  readonly method: string;
  readonly body: Uint8Array | undefined;
  /** The caller's headers that still apply. */
  readonly headers: Readonly<Record<string, string>>;
  readonly referer: string | undefined;
  readonly referrerPolicy: string | undefined;
};

export function firstHop(request: NetRequest): Hop {
  const { method = "GET", body, headers = {}, referrerPolicy } = request;
  const url = requestable(URL.parse(request.url), "the address is");
  const referer = headers.referer ?? refererFor(request.referrer, url, referrerPolicy);
  return { url, redirects: 0, method, body, headers, referer, referrerPolicy };
}

/** Where a response redirects to, by the rules of the Fetch standard, or undefined if it is no redirect. */
export function nextHop(hop: Hop, response: Pick<NetResponse, "status" | "headers">): Hop | undefined {
  const { status } = response;
  const location = REDIRECTS.has(status) ? headerOf(response, "location") : undefined;
  if (!location) return undefined;
  if (hop.redirects >= MAX_REDIRECTS) {
    throw new NetError({ reason: "bad-redirect", detail: `still redirecting after ${MAX_REDIRECTS} redirects` });
  }
  // Header bytes arrive as Latin-1. Escaping them one by one sends back the very bytes that the server wrote.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = requestable(URL.parse(escaped, hop.url.href), "it redirects to an address that is");
  if (!location.includes("#")) url.hash = hop.url.hash;

  const becomesGet = status === 303 ? hop.method !== "HEAD" : status < 303 && hop.method === "POST";
  const staysHere = url.origin === hop.url.origin;
  const applies = (name: string) =>
    name !== "cookie" && (staysHere || name !== "authorization") && !(becomesGet && name.startsWith("content-"));
  const referrerPolicy = [hop.referrerPolicy, ...headersOf(response, "referrer-policy")].join(",");
  return {
    url,
    redirects: hop.redirects + 1,
    method: becomesGet ? "GET" : hop.method,
    body: becomesGet ? undefined : hop.body,
    headers: Object.fromEntries(Object.entries(hop.headers).filter(([name]) => applies(name))),
    referer: refererFor(hop.referer, url, referrerPolicy),
    referrerPolicy,
  };
}

function requestable(url: URL | null, subject: string): URL {
  if (url && isHttp(url) && url.href.length <= MAX_URL_LENGTH) return withoutCredentials(url);
  let fault = "not a valid URL";
  if (url && isHttp(url)) fault = `${url.href.length} characters long, and the limit is ${MAX_URL_LENGTH}`;
  else if (url) fault = `${url.protocol.slice(0, 20)} and not http or https`;
  throw new NetError({ reason: "bad-redirect", detail: `${subject} ${fault}` });
}
