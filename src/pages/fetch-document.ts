import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Held } from "../browser/answers.ts";
import type { Services } from "../browser/types.ts";
import { probe } from "../images/probe.ts";
import { headerOf, readBody, statusRefusal } from "../net/body.ts";
import { NetError, type NetResponse } from "../net/types.ts";
import type { Refusal } from "../reasons.ts";
import type { PageRequest } from "./types.ts";

export type Fetched =
  | ({ readonly kind: "document"; readonly url: string } & Held)
  | { readonly kind: "image"; readonly url: string }
  | { readonly kind: "refused"; readonly refusal: Refusal };

const TEXT = /^text\/|html|xml|json/i;
const NOT_FOR_US = /^(?:video|audio|font)\/|pdf|\bzip/i;

/** Fetches what a link leads to. An image's bytes are kept for its download. */
export async function fetchDocument(
  { net, images, settings }: Services,
  request: Pick<PageRequest, "url" | "access" | "referrer" | "follows" | "signal">,
): Promise<Fetched> {
  const hash = /#.*/s.exec(request.url)?.[0] ?? "";
  const read = async (response: NetResponse): Promise<Fetched> => {
    const { status, headers } = response;
    const url = response.url.includes("#") ? response.url : response.url + hash;
    const type = headerOf(response, "content-type") ?? "";
    if (status >= 300 && status < 400 && headers.location !== undefined) {
      return refused({ reason: "out-of-scope", detail: "it redirects to a page that is not to be visited" });
    }
    if (status < 300 && NOT_FOR_US.test(type)) return refused({ reason: "not-a-page", detail: `its type is ${type}` });
    const body = await readBody(response, settings.maxPageBytes);
    if (
      status < 300 &&
      (type.startsWith("image/")
        ? !body || !/^\s*<(?:!doctype h|html)/i.test(body.toString("latin1", 0, 99))
        : body && isRaster(body))
    ) {
      if (body) await images.keep(request.url, body, headers);
      return { kind: "image", url: request.url };
    }
    const tooLarge = refused({ reason: "page-too-large", detail: `it has more than ${settings.maxPageBytes} bytes` });
    if (!body) return TEXT.test(type) ? tooLarge : refused({ reason: "not-a-page", detail: `its type is ${type}` });
    if (body[0] === 0x1f && body[1] === 0x8b) {
      // Sitemaps come packed.
      const unpacked = await promisify(gunzip)(body, { maxOutputLength: settings.maxPageBytes || undefined }).catch(
        () => undefined,
      );
      return unpacked ? { kind: "document", url, status, headers, body: unpacked } : tooLarge;
    }
    const isText = TEXT.test(type) || /^\s*</.test(body.toString("utf8", 0, 256));
    return isText
      ? { kind: "document", url, status, headers, body }
      : refused(statusRefusal(status) ?? { reason: "not-a-page", detail: `its type is ${type || "unknown"}` });
  };
  try {
    const { access, referrer, follows, signal } = request;
    return await net.fetch(
      { url: request.url.split("#", 1)[0]!, kind: "page", access, referrer, follows, signal },
      read,
    );
  } catch (error) {
    if (error instanceof NetError) return refused(error.refusal);
    throw error;
  }
}

function isRaster(body: Buffer): boolean {
  return body[0] !== 0x3c && (probe(body)?.type ?? "svg") !== "svg";
}

function refused(refusal: Refusal): Fetched {
  return { kind: "refused", refusal };
}
