import type { NewEntry } from "../collection/entry-types.ts";
import { comparablePath } from "../extract/listings/addresses.ts";
import type { Listing } from "../extract/listings/types.ts";
import { headerOf } from "../net/body.ts";
import type { NetResponse } from "../net/types.ts";
import type { Refusal } from "../reasons.ts";
import { compileUrlPatterns } from "../settings/patterns.ts";
import { parseSkipRule } from "../settings/skip-rule.ts";
import type { MirrorSettings } from "../settings/types.ts";

const BUCKET_QUERY = /[?&](?:prefix|delimiter|list-type)=/;
const EXTENSION = /\.(?:[a-z]\w{0,9}|7z|\d{3})$/i;

type Judged = Omit<NewEntry, "leftOut"> & { readonly isTarget?: boolean };

/** What `mirror` follows and keeps. */
export type MirrorStrategy = {
  start(url: string): NewEntry;
  plan(listing: Listing, depth: number): NewEntry[];
  /** Why the user's options rule an entry out, by what its listing says. */
  judge(entry: Judged): Refusal | undefined;
  /** `margin` is how far the size may be off. In doubt the file passes, and the server's own figure decides. */
  judgeSize(bytes: number, margin?: number): Refusal | undefined;
};

export function mirrorStrategy(
  settings: MirrorSettings,
  bars: (url: string) => Refusal | undefined,
  filter: ((url: URL) => boolean) | undefined,
): MirrorStrategy {
  const { include, exclude, depth: deepest = Infinity, minBytes, maxBytes } = settings;
  const rules = settings.skip.map(parseSkipRule);
  const paths = rules.flatMap(({ path }) => path ?? []);
  const largest = Math.min(...rules.map(({ largerThan = Infinity }) => largerThan));
  const isSkipped = compileUrlPatterns(paths);
  const isIncluded = compileUrlPatterns(include);
  const isExcluded = compileUrlPatterns(exclude);

  function judgeSize(bytes: number, margin = 0): Refusal | undefined {
    if (bytes - margin > largest) return { reason: "skip-rule", detail: `it has more than ${largest} bytes` };
    if (maxBytes > 0 && bytes - margin > maxBytes)
      return { reason: "too-many-bytes", detail: `it has more than ${maxBytes} bytes` };
    return bytes + margin < minBytes
      ? { reason: "too-few-bytes", detail: `it has fewer than ${minBytes} bytes` }
      : undefined;
  }

  function judge({ url, kind, depth, size, isTarget }: Judged): Refusal | undefined {
    const barred = bars(url);
    if (barred) return barred;
    if (isExcluded(url)) return { reason: "excluded", detail: "it matches an exclude pattern" };
    if (!isTarget && filter?.(new URL(url)) === false)
      return { reason: "filtered", detail: "the filter hook turned it down" };
    if (kind === "directory")
      return depth > deepest ? { reason: "too-deep", detail: `it is ${depth} levels down` } : undefined;
    if (include.length > 0 && !isIncluded(url))
      return { reason: "not-included", detail: "it matches no include pattern" };
    if (paths.length > 0 && isSkipped(new URL(url).pathname))
      return { reason: "skip-rule", detail: "its path matches a skip rule" };
    return size && judgeSize(size.bytes, size.margin);
  }

  return {
    judge,
    judgeSize,
    start: (url) => ({
      url,
      depth: 0,
      kind: EXTENSION.test(new URL(url).pathname) && !namesDirectory(url) ? "file" : "directory",
    }),
    plan({ entries, next }, depth) {
      const planned: (Judged & { leftOut?: Refusal })[] = entries.map(({ url, kind, size, modified }) => ({
        url,
        kind,
        size,
        modified,
        depth: depth + 1,
        leftOut: undefined,
      }));
      if (next !== undefined) planned.unshift({ url: next, kind: "directory", depth });
      for (const entry of planned) entry.leftOut = judge(entry);
      return planned;
    },
  };
}

export function namesDirectory(url: string): boolean {
  return new URL(url).pathname.endsWith("/") || BUCKET_QUERY.test(url);
}

/** Whether a URL that could be a file's has been answered as a directory or a bucket is. */
export function provesDirectory(asked: string, response: Pick<NetResponse, "url" | "headers">): boolean {
  if (response.url !== asked && pathOf(response.url).endsWith(`/${pathOf(asked).split("/").at(-1)}/`)) return true;
  // Every object of a bucket has an ETag, and its listing has none.
  const isXml = headerOf(response, "content-type")?.includes("xml") === true;
  return isXml && "x-amz-request-id" in response.headers && !("etag" in response.headers);
}

/** A listed directory may move to another host or scheme, but not lead up or aside. */
export function staysBelow(directory: string, landing: string): boolean {
  return pathOf(landing).startsWith(pathOf(directory));
}

function pathOf(url: string): string {
  return comparablePath(new URL(url).pathname);
}
