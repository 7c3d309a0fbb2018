import { messageOf } from "../errors.ts";
import type { Refusal } from "../reasons.ts";
import { NetError } from "./types.ts";

/** Trouble on the wire, as opposed to a refusal of our own. */
export class TransferError extends NetError {
  readonly origin: string;
  /** Whether the host got as far as accepting a connection. */
  readonly connected: boolean;
  /** Whether another try could go better. */
  readonly passing: boolean;

  constructor(refusal: Refusal, facts: { url: URL; connected: boolean; passing?: boolean; cause?: unknown }) {
    super(refusal, { cause: facts.cause });
    this.origin = facts.url.origin;
    this.connected = facts.connected;
    this.passing = facts.passing ?? true;
  }
}

const NO_ROUTE = "cannot be reached from this network";
const HUNG_UP = "closed the connection before the answer was complete";
const WORDING: Readonly<Record<string, string>> = {
  ENOTFOUND: "is not a name that DNS knows",
  EAI_AGAIN: "could not be looked up, as DNS did not answer",
  ECONNREFUSED: "refused the connection",
  EHOSTUNREACH: NO_ROUTE,
  ENETUNREACH: NO_ROUTE,
  ECONNRESET: HUNG_UP,
  EPIPE: HUNG_UP,
  UND_ERR_SOCKET: HUNG_UP,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: HUNG_UP,
  UND_ERR_CONNECT_TIMEOUT: "did not accept a connection in time",
  ERR_SSL_WRONG_VERSION_NUMBER: "does not speak https on this port",
};
const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;
const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO/;
const LASTING = /^ERR_SSL_WRONG_VERSION|^UND_ERR_(INVALID_ARG|NOT_SUPPORTED|HEADERS_OVERFLOW)/;

/** Puts an error from DNS, a socket or undici into plain words. */
export function transferFailure(cause: unknown, url: URL, connected: boolean): NetError {
  if (cause instanceof NetError) return cause;
  const code = String((cause as NodeJS.ErrnoException | undefined)?.code);
  const untrusted = BAD_CERTIFICATE.test(code);
  const remedy = UNKNOWN_AUTHORITY.test(code) ? "; NODE_EXTRA_CA_CERTS adds an authority" : "";
  const what = untrusted
    ? `has a certificate that cannot be trusted (${messageOf(cause)})${remedy}`
    : (WORDING[code] ?? `failed: ${messageOf(cause) || code}`);
  const passing = !untrusted && !LASTING.test(code);
  const refusal: Refusal = { reason: "unreachable", detail: `${url.host} ${what}` };
  return new TransferError(refusal, { url, connected, passing, cause });
}
