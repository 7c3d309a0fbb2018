import { headerOf } from "./body.ts";
import { httpDate } from "./retry.ts";
import type { NetResponse } from "./types.ts";

type Head = Pick<NetResponse, "status" | "headers">;

/** What a server says of one version of a file. Plain JSON. */
export type FileVersion = {
  readonly etag?: string;
  /** Epoch milliseconds. */
  readonly modified?: number;
  readonly bytes?: number;
  readonly encoding?: string;
};

export function versionOf(response: Head): FileVersion {
  const length = headerOf(response, "content-length");
  const whole = length === undefined ? undefined : Number(length);
  return {
    etag: headerOf(response, "etag"),
    modified: httpDate(headerOf(response, "last-modified") ?? "") || undefined,
    bytes: response.status === 206 ? rangeOf(response)?.total : whole,
    encoding: headerOf(response, "content-encoding"),
  };
}

/** The If-Range value that stands for exactly these bytes, if there is one (RFC 9110, 8.8.2.2 and 13.1.5). */
export function strongValidator(response: Head): string | undefined {
  const { etag, modified } = versionOf(response);
  const age = modified === undefined ? Number.NaN : httpDate(headerOf(response, "date") ?? "") - modified;
  // A file can change twice in one second, and nginx makes its ETag of that second too.
  if (Math.abs(age) < 1000) return undefined;
  if (etag !== undefined) return etag.startsWith("W/") ? undefined : etag;
  return age >= 1000 ? headerOf(response, "last-modified") : undefined;
}

export function rangeHeaders(from: number, validator?: string, last?: number): Record<string, string> {
  return { range: `bytes=${from}-${last ?? ""}`, ...(validator === undefined ? {} : { "if-range": validator }) };
}

export function rangeOf(response: Head): { first: number; last: number; total: number } | undefined {
  const match = /^bytes (\d+)-(\d+)\/(\d+)$/i.exec(headerOf(response, "content-range") ?? "");
  if (response.status !== 206 || !match) return undefined;
  const [first, last, total] = [Number(match[1]), Number(match[2]), Number(match[3])];
  return first <= last && last < total ? { first, last, total } : undefined;
}

/** Whether a response carries `version` from byte `from` on. Servers ignore If-Range, and send other ranges. */
export function continues(response: Head, version: FileVersion, from: number): boolean {
  const now = versionOf(response);
  // A 206 must repeat the ETag, but may leave out the date.
  const modified = now.modified ?? (now.etag === undefined ? undefined : version.modified);
  return (
    rangeOf(response)?.first === from &&
    now.etag === version.etag &&
    modified === version.modified &&
    now.bytes === (version.bytes ?? now.bytes) &&
    now.encoding === version.encoding
  );
}
