import type { IncomingMessage, ServerResponse } from "node:http";

export const SAFE_HEADERS = new Map([
  ["content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"],
  ["cross-origin-resource-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "no-referrer"],
  ["cache-control", "private, no-cache"],
]);

export function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${message}\n`);
}

/**
 * A site can point its own name at loopback, or send requests from its pages. The port is not checked, as a tunnel
 * may change it.
 */
export function isFromElsewhere({ headers, url }: IncomingMessage): boolean {
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? "")) return true;
  return url !== "/" && ["cross-site", "same-site"].includes(headers["sec-fetch-site"] ?? "");
}
