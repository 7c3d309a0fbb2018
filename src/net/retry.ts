import { headerOf } from "./body.ts";
import type { NetRequest, NetResponse } from "./types.ts";

const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 60_000;
const MAX_RETRY_AFTER_MS = 3_600_000;
/** A page is waiting for its subresource, and has a deadline of its own. */
export const QUICK_RETRY_MS = 1000;

export function retriesFor({ kind, method = "GET" }: NetRequest, retries: number): number {
  if (kind === "subresource") return method === "GET" ? Math.min(1, retries) : 0;
  return method === "GET" || method === "HEAD" ? retries : 0;
}

export function isPassingStatus(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status < 600);
}

/** The jitter keeps requests that failed together from coming back together. */
export function backoffMs(triesBefore: number): number {
  return Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 3 ** triesBefore) * (0.75 + Math.random() / 2);
}

export function retryAfterMs(response: Pick<NetResponse, "headers">): number | undefined {
  const value = headerOf(response, "retry-after")?.trim() ?? "";
  let ms = Number.NaN;
  if (/^\d+(\.\d+)?$/.test(value)) ms = Number(value) * 1000;
  // A date is measured against the server's own clock, which may be far from ours.
  else if (/^[a-z]{3}/i.test(value)) ms = httpDate(value) - (httpDate(headerOf(response, "date") ?? "") || Date.now());
  return Number.isNaN(ms) ? undefined : Math.min(MAX_RETRY_AFTER_MS, Math.max(0, ms));
}

/** The asctime form names no zone, and would be read as local time. */
export function httpDate(text: string): number {
  return Date.parse(/:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
}
