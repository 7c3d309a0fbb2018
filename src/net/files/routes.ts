import { LRUCache } from "lru-cache";
import type { Net } from "../net.ts";
import { type FileVersion, rangeHeaders, versionOf } from "../ranges.ts";
import type { Access, NetResponse } from "../types.ts";
import { withoutCredentials } from "../urls.ts";
import { sleep } from "../waiting.ts";
import { downloadFile } from "./download.ts";
import { failedBy } from "./failed.ts";
import { staleness, zoneOf } from "./freshness.ts";
import { Lanes, Route } from "./lanes.ts";
import type { Mirror } from "./mirrors.ts";
import { PartialFile } from "./partial-file.ts";
import { downloadInPieces, type Piece, type PieceOutcome } from "./split.ts";
import type { Failed, FileOutcome, FileRequest } from "./types.ts";

const SPLIT_BYTES = 4 * 1024 * 1024;
const MAX_STRIKES = 3;
/** When a file's own site says one of these, no mirror or proxy is asked for a second opinion. */
export const FINAL = new Set(["not-found", "forbidden", "robots", "private-address", "bad-redirect"]);

export type RouteOptions = {
  readonly mirrors?: readonly Mirror[];
  /** How long a lane rests after each download. */
  pauseMs?(): number;
  onSetAside?(route: string, why: string): void;
};

type Site = { readonly routes: readonly Route[]; zoneMs: number };
type Copy = { readonly source: string; readonly base: string; readonly access: Access };
type Source = { readonly route: Route; readonly url: string; readonly access: Access; readonly isMirror: boolean };
type Work<T> = (source: Source, retries: number | undefined) => Promise<T | Failed>;

/** Shares downloads among a file's own site and its mirrors, each through every proxy of `net`. */
export class Routes {
  readonly #net: Net;
  readonly #options: RouteOptions;
  readonly #copies: readonly Copy[];
  readonly #sites = new LRUCache<string, Site>({ max: 4096 });
  readonly #lanes = new Lanes();

  static async open(net: Net, options: RouteOptions = {}): Promise<Routes> {
    const copies = (options.mirrors ?? []).map(async ({ mirror, source }) => {
      const url = new URL(mirror);
      return { source, base: withoutCredentials(url).href, access: await net.admit(url) };
    });
    return new Routes(net, options, await Promise.all(copies));
  }

  private constructor(net: Net, options: RouteOptions, copies: readonly Copy[]) {
    [this.#net, this.#options, this.#copies] = [net, options, copies];
  }

  /** How many downloads like this one can run at once. Calls beyond that wait their turn. */
  width(file: Pick<FileRequest, "url" | "access">): number {
    return this.#sources(file).reduce((sum, { route }) => sum + route.width, 0);
  }

  /** Where the mirrors keep `url`, each with a way to turn that mirror's URLs back into the source's. */
  copiesOf(url: string): { url: string; access: Access; toSource: (url: string) => string }[] {
    return this.#copies
      .filter(({ source }) => url.startsWith(source))
      .map(({ source, base, access }) => ({
        url: base + url.slice(source.length),
        access,
        toSource: (there) => (there.startsWith(base) ? source + there.slice(base.length) : there),
      }));
  }

  /** Rejects only when aborted, or when the disk is full. */
  async download(request: FileRequest): Promise<FileOutcome> {
    // Only a file's own site can say whether it has changed.
    const sources = this.#sources(request).filter(({ isMirror }) => !isMirror || !request.have);
    if (sources.length === 1) return await this.#whole(request, sources);
    const file = await this.#described(request, sources);
    const { checksum, listed, have } = file;
    const bytes = listed?.size?.margin === 0 ? listed.size.bytes : 0;
    if (checksum && bytes >= SPLIT_BYTES && !have && !file.objection?.({ bytes })) {
      const plan = { bytes, checksum, width: this.width(file) };
      const outcome = await downloadInPieces(file, plan, (piece) => this.#piece(file, sources, piece)).catch(failedBy);
      if (outcome) return outcome;
    }
    return await this.#whole(file, sources);
  }

  /** Asks the file's own site for what the listing left out, where a mirror's copy or a split depends on it. */
  async #described(file: FileRequest, sources: readonly Source[]): Promise<FileRequest> {
    const { url, access, signal, robots, listed, checksum } = file;
    const size = listed?.size;
    const lacksSize = !size || (size.margin > 0 && size.bytes >= SPLIT_BYTES);
    const needed = checksum ? lacksSize : listed?.modified === undefined && sources.some(({ isMirror }) => isMirror);
    if (!needed || sources.every(({ isMirror, route }) => isMirror || route.isAside)) return file;
    const version = await this.#net
      .fetch({ url, access, signal, robots, kind: "file", method: "HEAD", retries: 0 }, async (response) =>
        response.status === 200 ? versionOf(response) : undefined,
      )
      .catch((error: unknown) => void failedBy(error));
    if (version?.bytes === undefined) return file;
    const modified = version.modified && version.modified + this.#site(new URL(url).origin).zoneMs;
    return { ...file, listed: { size: { bytes: version.bytes, margin: 0 }, modified } };
  }

  async #whole(file: FileRequest, sources: readonly Source[]): Promise<FileOutcome> {
    const home = this.#site(new URL(file.url).origin);
    const suspects = new Map<Route, FileVersion>();
    const begunAt = sources.length > 1 ? new PartialFile(file.partial).provenance?.url : undefined;
    const work: Work<FileOutcome> = async ({ route, url, access, isMirror }, retries) => {
      const objection = (version: FileVersion, response?: NetResponse) => {
        if (!isMirror) home.zoneMs = zoneOf(file.listed?.modified, version.modified) ?? home.zoneMs;
        const stale = isMirror && !file.checksum ? staleness(version, file.listed, home.zoneMs) : undefined;
        if (stale) suspects.set(route, version);
        return stale ?? file.objection?.(version, response);
      };
      const onProgress = (bytes: number, total?: number) => file.onProgress?.(bytes, total, route.label);
      const asked = { ...file, url, access, objection, onProgress };
      const outcome = await downloadFile(this.#net, asked, { proxy: route.proxy, retries });
      if (outcome.kind === "declined" && suspects.has(route)) return { ...outcome, kind: "failed", passing: false };
      // A mirror's ETag means nothing to the site that is asked next time.
      if (outcome.kind === "saved" && isMirror) return { ...outcome, version: { ...outcome.version, etag: undefined } };
      return outcome;
    };
    const outcome = await this.#inTurn(sources, file.signal, work, begunAt);
    // The listing may have been what misled us, so a mirror is judged by the file that came in the end.
    if (outcome.kind === "saved") {
      const actual = { size: { bytes: outcome.bytes, margin: 0 }, modified: outcome.version.modified };
      for (const [route, copy] of suspects) {
        const stale = staleness(copy, actual, 0);
        if (stale) this.#setAside(route, stale.detail);
        else route.strikes = 0;
      }
    }
    return outcome;
  }

  #piece({ signal, robots }: FileRequest, sources: readonly Source[], piece: Piece): Promise<PieceOutcome> {
    const headers = rangeHeaders(piece.first, undefined, piece.last);
    return this.#inTurn(sources, signal, ({ route, url, access }, retries) => {
      const request = { url, access, signal, robots, headers, retries, proxy: route.proxy, kind: "file" } as const;
      return this.#net.fetch(request, (response) => piece.take(response, route.label)).catch(failedBy);
    });
  }

  /** One try on each route that works, and then the file's own site with all its retries. */
  async #inTurn<T extends FileOutcome | PieceOutcome>(
    sources: readonly Source[],
    signal: AbortSignal,
    work: Work<T>,
    preferredUrl?: string,
  ): Promise<T | Failed> {
    // With nothing to choose and no pause to keep, the work waits in the host's own queue, ready to be sent.
    if (sources.length === 1 && !this.#options.pauseMs?.()) return await work(sources[0]!, undefined);
    const untried = new Set(sources.length > 1 ? sources : []);
    const working = () => [...untried].filter(({ route }) => !route.isAside);
    const options = () => narrowed(working(), ({ url }) => url === preferredUrl);
    for (let source; untried.size > 0 && (source = await this.#lanes.take(options, signal));) {
      untried.delete(source);
      const outcome = await this.#run(source, signal, work, 0);
      if (outcome.kind !== "failed" || outcome.refusal.reason === "cannot-write") return outcome;
      if (!source.isMirror && FINAL.has(outcome.refusal.reason)) return outcome;
    }
    const own = sources.filter(({ isMirror }) => !isMirror);
    const last = await this.#lanes.take(() => narrowed(own, ({ route }) => !route.isAside), signal);
    return await this.#run(last!, signal, work, undefined);
  }

  async #run<T extends FileOutcome | PieceOutcome>(
    source: Source,
    signal: AbortSignal,
    work: Work<T>,
    retries?: number,
  ) {
    const { route, isMirror } = source;
    const start = performance.now();
    try {
      const outcome: FileOutcome | PieceOutcome = await work(source, retries);
      if ("bytes" in outcome) route.delivered(outcome.bytes, performance.now() - start);
      // The last resort has nothing to give way to.
      if (outcome.kind === "failed" && retries === 0 && (isMirror || outcome.passing || outcome.down)) {
        if (outcome.down || ++route.strikes >= MAX_STRIKES) this.#setAside(route, outcome.refusal.detail);
      }
      const pauseMs = this.#options.pauseMs?.();
      if (pauseMs) await sleep(pauseMs, signal);
      return outcome as T | Failed;
    } finally {
      this.#lanes.release(route);
    }
  }

  #setAside(route: Route, why: string): void {
    if (route.isAside) return;
    route.setAside();
    this.#options.onSetAside?.(route.label, why);
  }

  #sources({ url, access }: Pick<FileRequest, "url" | "access">): Source[] {
    const own = this.#site(new URL(url).origin).routes.map((route) => ({ route, url, access, isMirror: false }));
    const copies = this.#copies.filter(({ source }) => url.startsWith(source));
    return copies.reduce<Source[]>((all, copy) => {
      const there = { url: copy.base + url.slice(copy.source.length), access: copy.access, isMirror: true };
      return [...all, ...this.#site(copy.base).routes.map((route) => ({ route, ...there }))];
    }, own);
  }

  #site(base: string): Site {
    let site = this.#sites.get(base);
    if (!site) {
      const proxies = this.#net.proxies.length > 0 ? this.#net.proxies : [undefined];
      const routes = proxies.map((proxy) => new Route(base, proxy, this.#net.slotsFor(new URL(base), proxy)));
      this.#sites.set(base, (site = { routes, zoneMs: 0 }));
    }
    return site;
  }
}

/** Those that are preferred, or all if none is. */
function narrowed<T>(all: readonly T[], isPreferred: (one: T) => boolean): readonly T[] {
  const preferred = all.filter(isPreferred);
  return preferred.length > 0 ? preferred : all;
}
