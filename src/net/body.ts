import { STATUS_CODES } from "node:http";
import type { Refusal } from "../reasons.ts";
import type { NetResponse } from "./types.ts";

/** The whole body, or undefined as soon as it is known to be over `maxBytes`. 0 is no limit. */
export async function readBody(
  response: Pick<NetResponse, "headers" | "body">,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const limit = maxBytes || Infinity;
  if (Number(headerOf(response, "content-length")) > limit) return undefined;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body) {
    length += chunk.length;
    if (length > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, length);
}

/** The first value of a header. */
export function headerOf(response: Pick<NetResponse, "headers">, name: string): string | undefined {
  const value = response.headers[name.toLowerCase()];
  return Array.isArray(value) ? value[0] : value;
}

/** Every value of a header that may be repeated, such as Set-Cookie or X-Robots-Tag. */
export function headersOf(response: Pick<NetResponse, "headers">, name: string): readonly string[] {
  const value = response.headers[name.toLowerCase()] ?? [];
  return Array.isArray(value) ? value : [value];
}

export function statusRefusal(status: number): Refusal | undefined {
  if (status >= 200 && status < 300) return undefined;
  const detail = `the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trimEnd();
  if (status === 404 || status === 410) return { reason: "not-found", detail };
  if (status === 401 || status === 403 || status === 451) return { reason: "forbidden", detail };
  return { reason: "http-error", detail };
}
