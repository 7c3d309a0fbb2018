import type { Refusal } from "../reasons.ts";
import type { Proxy } from "./proxies/parse.ts";

/** What naming a target has opened to the requests that stem from it. Plain JSON, stored with the seed. */
export type Access = {
  /** The target without its credentials. `--header` goes to its site only. */
  readonly target: string;
  readonly loopback: boolean;
  /** Private hosts that the user named. */
  readonly privateHosts: readonly string[];
  /** From credentials in the target's URL, for its exact origin only. */
  readonly authorization?: string;
};

export type NetRequest = {
  readonly url: string;
  readonly access: Access;
  /**
   * A `subresource` is asked for by a page in the browser: robots.txt does not apply, and redirects are not followed.
   * A `file` comes as the server sent it, whatever its Content-Encoding.
   */
  readonly kind: "page" | "image" | "subresource" | "file";
  /** False leaves robots.txt unasked. */
  readonly robots?: boolean;
  /** One of `Net.proxies`, in place of whichever is least busy. */
  readonly proxy?: Proxy;
  /** In place of the setting. */
  readonly retries?: number;
  /** The full URL of the page that led here. */
  readonly referrer?: string;
  readonly referrerPolicy?: string;
  readonly method?: string;
  /** Lower-case names. A subresource's headers are the browser's, with its own Cookie and Referer. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array;
  /** Asked before each redirect is followed. On false, the redirect itself is the response. */
  readonly follows?: (url: URL) => boolean;
  readonly signal: AbortSignal;
};

export type NetResponse = {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  /** Unpacked. Throws when the transfer is cut or stalls; leaving it early ends the transfer. */
  readonly body: AsyncIterable<Uint8Array>;
  /** Gives the host's slot back while the body goes on, for a stream that a page holds open. */
  releaseSlot(): void;
};

/** A request that gave no usable response, after its retries. */
export class NetError extends Error {
  override name = "NetError";
  readonly refusal: Refusal;

  constructor(refusal: Refusal, options?: ErrorOptions) {
    super(refusal.detail, options);
    this.refusal = refusal;
  }
}

/** A cookie as Playwright takes and gives it. A domain with a leading dot covers subdomains. */
export type PlainCookie = {
  name: string;
  value: string;
  domain: string;
  path: string;
  /** Unix seconds, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: "Strict" | "Lax" | "None";
};
