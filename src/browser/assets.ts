import { LRUCache } from "lru-cache";
import { type Digest, digestOf } from "../extract/extractor.ts";
import { headerOf, readBody } from "../net/body.ts";
import type { Net } from "../net/net.ts";
import type { NetRequest } from "../net/types.ts";
import { resolveUrl } from "../urls/resolve.ts";
import { answerOf, type Held } from "./answers.ts";
import type { Answer } from "./tab.ts";

type AssetRequest = Omit<NetRequest, "kind">;

const CACHE_BYTES = 64 * 1024 * 1024;
const MAX_REDIRECTS = 5;

/** A script or a style sheet. What is worked out from it is worked out once. */
export class Asset {
  readonly url: string;
  readonly response: Held;
  #answer: Answer | undefined;
  #text: string | undefined;
  #digest: Digest | undefined;

  constructor(url: string, response: Held) {
    [this.url, this.response] = [url, response];
  }

  get answer(): Answer {
    return (this.#answer ??= answerOf({ ...this.response, headers: { ...this.response.headers, "set-cookie": [] } }));
  }

  get text(): string {
    return (this.#text ??= this.response.status === 200 ? this.response.body.toString() : "");
  }

  digest(kind: "style" | "script", pageUrl: string): Digest {
    return (this.#digest ??= digestOf({ kind, url: this.url, text: this.text }, pageUrl));
  }
}

/** Fetches each of a site's scripts and sheets once, for the browser and for pages read without it. */
export class Assets {
  readonly #net: Net;
  readonly #maxBytes: number;
  readonly #loading = new Map<string, Promise<Asset>>();
  readonly #cache = new LRUCache<string, Asset>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ response }) => 3 * response.body.length + 1024,
  });

  constructor(net: Net, maxBytes: number) {
    [this.#net, this.#maxBytes] = [net, maxBytes];
  }

  async get(request: AssetRequest): Promise<Asset> {
    // What one seed may reach, another may not.
    const key = `${request.access.loopback} ${request.access.privateHosts.join()} ${request.url}`;
    return this.#cache.get(key) ?? this.#loading.getOrInsertComputed(key, () => this.#load(key, request));
  }

  /** As `get`, through redirects. */
  async follow(request: AssetRequest, hops = MAX_REDIRECTS): Promise<Asset> {
    const asset = await this.get(request);
    const location = headerOf(asset.response, "location");
    const url = location === undefined || asset.response.status < 300 ? undefined : resolveUrl(location, asset.url);
    return url && hops > 0 ? this.follow({ ...request, url }, hops - 1) : asset;
  }

  async #load(key: string, request: AssetRequest): Promise<Asset> {
    try {
      const asset = await this.#net.fetch({ ...request, kind: "subresource" }, async (response) => {
        const body = await readBody(response, this.#maxBytes);
        return new Asset(request.url, {
          status: body ? response.status : 502,
          headers: response.headers,
          body: body ?? Buffer.of(),
        });
      });
      const { status } = asset.response;
      if ((status < 400 || status === 404) && !headerOf(asset.response, "cache-control")?.includes("no-store"))
        this.#cache.set(key, asset);
      return asset;
    } finally {
      this.#loading.delete(key);
    }
  }
}
