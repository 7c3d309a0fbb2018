import { createReadStream } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { LRUCache } from "lru-cache";
import type { ImageRequest, ImageShare } from "../browser/types.ts";
import type { FileStore } from "../collection/file-store.ts";
import type { Holdings } from "../collection/types.ts";
import { headerOf, readBody } from "../net/body.ts";
import type { Net } from "../net/net.ts";
import { NetError, type NetResponse } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import { type Body, receive } from "./transfer.ts";
import { type Miss, type Objection, type Version } from "./types.ts";

type Spooled = {
  readonly path: string;
  readonly bytes: number;
  readonly url: string;
  readonly headers: NetResponse["headers"];
};

const SPOOL_BYTES = 1024 ** 3;
const MAX_SHOWN_BYTES = 64 * 1024 * 1024;

/** Fetches and proves images. What a page has already loaded is not fetched again, nor the other way round. */
export class Downloads implements ImageShare {
  readonly #net: Net;
  readonly #settings: Settings;
  readonly #store: FileStore;
  readonly #holdings: Holdings;
  /** Whoever has a URL in hand, until its bytes are spooled or saved. */
  readonly #inHand = new Map<string, Promise<unknown>>();
  readonly #gone = new LRUCache<string, Miss>({ max: 10_000 });
  readonly #spool = new LRUCache<string, Spooled>({
    maxSize: SPOOL_BYTES,
    sizeCalculation: ({ bytes }) => bytes + 16_384,
    dispose: ({ path }) => void rm(path, { force: true }).catch(() => undefined),
  });

  constructor(net: Net, settings: Settings, store: FileStore, holdings: Holdings) {
    [this.#net, this.#settings, this.#store, this.#holdings] = [net, settings, store, holdings];
  }

  /** Waits until no one else has any of `urls` in hand, and has them until it is disposed of. */
  async hold(urls: readonly string[]): Promise<Disposable> {
    for (let busy; (busy = urls.find((url) => this.#inHand.has(url))) !== undefined;) await this.#inHand.get(busy);
    const { promise, resolve } = Promise.withResolvers<void>();
    for (const url of urls) this.#inHand.set(url, promise);
    return {
      [Symbol.dispose]: () => {
        for (const url of urls) this.#inHand.delete(url);
        resolve();
      },
    };
  }

  async get(request: ImageRequest, objection: Objection): Promise<Version | Miss> {
    const { url } = request;
    // Loaded while the first bytes are on their way.
    const verifier = import("../images/verify.ts");
    const body = this.#gone.get(url) ?? (await this.#fetch(request, objection));
    if ("refusal" in body) {
      if (body.refusal.reason === "not-found") this.#gone.set(url, body);
      return body;
    }
    const { source, sha256, bytes, servedFrom } = body;
    const proof = await (await verifier).verify(source, this.#settings);
    const measure =
      "reason" in proof ? undefined : { type: proof.type, width: proof.width, height: proof.height, bytes };
    const refusal = "reason" in proof ? proof : objection(measure!);
    if (refusal || "reason" in proof) {
      if (typeof source === "string") await rm(source, { force: true });
      const isHtml =
        typeof source !== "string" &&
        /<(?:img|meta|script)\s/i.test(Buffer.from(source.subarray(0, 200_000)).toString("latin1"));
      return { url, refusal: refusal!, measure, isHtml: refusal!.reason === "not-an-image" && isHtml };
    }
    const modified = new Date(headerOf(body, "last-modified") ?? Number.NaN);
    const contentDisposition = headerOf(body, "content-disposition");
    return {
      ...proof,
      url,
      source,
      sha256,
      bytes,
      servedFrom,
      contentDisposition,
      modified: modified.getTime() > 0 ? modified : undefined,
    };
  }

  async forBrowser(request: ImageRequest): Promise<Buffer | undefined> {
    const { url } = request;
    using _ = await this.hold([url]);
    if (this.#gone.has(url)) return undefined;
    const known = await this.#holdings.verdictOn(url);
    const path =
      this.#spool.get(url)?.path ?? (known?.file && !known.refusal ? this.#store.pathOf(known.file) : undefined);
    const held = path === undefined ? undefined : await readFile(path).catch(() => undefined);
    if (held) return held;
    return await this.#net.fetch({ ...request, kind: "image" }, async (response) => {
      const bytes = response.status === 200 ? await readBody(response, MAX_SHOWN_BYTES) : undefined;
      if (bytes) await this.keep(url, bytes, response.headers, response.url);
      return bytes;
    });
  }

  async keep(url: string, bytes: Buffer, headers: NetResponse["headers"], servedFrom = url): Promise<void> {
    const path = this.#store.scratchPath();
    await writeFile(path, bytes);
    this.#spool.set(url, { path, bytes: bytes.length, url: servedFrom, headers });
  }

  async #fetch(request: ImageRequest, objection: Objection): Promise<Body | Miss> {
    const { url } = request;
    const receiver = { url, objection, settings: this.#settings, scratchPath: () => this.#store.scratchPath() };
    if (url.startsWith("data:")) {
      const bytes = await this.#holdings.inline(url);
      return receive({ url, status: bytes ? 200 : 410, headers: {}, body: Readable.from(bytes ?? []) }, receiver);
    }
    try {
      const spooled = this.#spool.get(url);
      if (!spooled)
        return await this.#net.fetch({ ...request, kind: "image" }, (response) => receive(response, receiver));
      // A script's own request was not held to robots.txt, but keeping the picture is.
      await this.#net.checkRobots(new URL(url), request.access, request.signal);
      await using body = createReadStream(spooled.path, { highWaterMark: 1024 * 1024 });
      return await receive({ ...spooled, status: 200, body }, receiver);
    } catch (error) {
      if (error instanceof NetError) return { url, refusal: error.refusal };
      throw error;
    }
  }
}
