import { headerOf } from "../body.ts";
import { TransferError } from "../failures.ts";
import type { NetResponse } from "../types.ts";
import type { Proxy } from "./parse.ts";

/** The proxy itself is at fault, so another may do better. It keeps no cause, as a SOCKS error holds the password. */
export class ProxyError extends TransferError {
  constructor(proxy: Proxy, what: string, url: URL, passing = true) {
    super({ reason: "unreachable", detail: `the proxy ${proxy.label} ${what}` }, { url, connected: false, passing });
  }
}

/** Tinyproxy answers a wrong password with 401, as if it were the site. */
export function asksToSignIn(response: Pick<NetResponse, "status" | "headers">): boolean {
  const { status } = response;
  return status === 407 || (status === 401 && /realm="Tinyproxy"/.test(headerOf(response, "www-authenticate") ?? ""));
}

export function signInFailure(proxy: Proxy, url: URL): ProxyError {
  const what = proxy.username ? "did not accept the user name and password" : "wants a user name and password";
  return new ProxyError(proxy, what, url, false);
}

export function onwardFailure(proxy: Proxy, url: URL, answer: string): TransferError {
  const detail = `${url.host} could not be reached through the proxy ${proxy.label} (${answer})`;
  return new TransferError({ reason: "unreachable", detail }, { url, connected: false });
}
