import { headerOf, readBody, statusRefusal } from "../../net/body.ts";
import { failedBy } from "../../net/files/failed.ts";
import { FINAL } from "../../net/files/routes.ts";
import type { Access, NetResponse } from "../../net/types.ts";
import { sleep } from "../../net/waiting.ts";
import type { Refusal } from "../../reasons.ts";
import { decodeText } from "../../targets/lines.ts";
import type { MirrorContext } from "./context.ts";

export type Document = Pick<NetResponse, "url" | "status" | "headers"> & {
  readonly body: Buffer;
  readonly text: string;
  readonly access: Access;
  /** Turns a URL of the mirror that answered into the source's. */
  readonly toSource: (url: string) => string;
};

/** Fetches a listing or a list of checksums from its own site, which knows best, and failing that from a mirror. */
export async function fetchDocument(context: MirrorContext, url: string, seed: number): Promise<Document | Refusal> {
  const own = { url, access: await context.accessOf(seed), toSource: (same: string) => same };
  const copies = context.routes.copiesOf(url);
  if (copies.length > 0) {
    const first = await fetchFrom(context, own, 0);
    if (!("reason" in first) || FINAL.has(first.reason)) return first;
    for (const copy of copies) {
      const document = await fetchFrom(context, copy, 0);
      if (!("reason" in document)) return document;
    }
  }
  return await fetchFrom(context, own, undefined);
}

async function fetchFrom(
  { net, settings, signal, pauseMs }: MirrorContext,
  { url, access, toSource }: Pick<Document, "url" | "access" | "toSource">,
  retries: number | undefined,
): Promise<Document | Refusal> {
  const read = async (response: NetResponse): Promise<Document | Refusal> => {
    const refusal = statusRefusal(response.status);
    if (refusal) return refusal;
    const body = await readBody(response, settings.maxPageBytes);
    if (!body) return { reason: "page-too-large", detail: `it has more than ${settings.maxPageBytes} bytes` };
    const text = await decodeText(body, /charset="?([\w-]+)/i.exec(headerOf(response, "content-type") ?? "")?.[1]);
    return { url: response.url, status: response.status, headers: response.headers, body, text, access, toSource };
  };
  const answer = await net
    .fetch({ url, access, signal, retries, kind: "page" }, read)
    .catch((error: unknown) => failedBy(error).refusal);
  if (settings.wait > 0) await sleep(pauseMs(), signal);
  return answer;
}
