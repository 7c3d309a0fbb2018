import { LRUCache } from "lru-cache";
import type { Holdings } from "../collection/types.ts";
import { areKin } from "../extract/kinship.ts";
import type { Keeper } from "./keeper.ts";
import { isVersionOf } from "./likeness.ts";
import { isBetter, type Version } from "./types.ts";

/** Tells a "removed" or "no hotlinking" notice: one image that answers for many URLs, and is unlike their thumbnails. */
export class Notices {
  /** How many this run has found. */
  found = 0;
  readonly #holdings: Holdings;
  readonly #keeper: Keeper;
  readonly #onFound: (sha256: string) => Promise<void>;
  /** The first URL of each recent image, as it may not be in the catalog yet. */
  readonly #firstUrls = new LRUCache<string, string>({ max: 5000 });

  constructor(holdings: Holdings, keeper: Keeper, onFound: (sha256: string) => Promise<void>) {
    [this.#holdings, this.#keeper, this.#onFound] = [holdings, keeper, onFound];
  }

  async isNotice(version: Version, thumbnail: () => Promise<Version | undefined>): Promise<boolean> {
    const { sha256, url, file } = version;
    if (file) return false;
    const stored = this.#firstUrls.has(sha256) ? undefined : (await this.#holdings.withHash(sha256))[0];
    // Read after the wait, in which another copy may have come first.
    const first = this.#firstUrls.get(sha256) ?? stored?.url ?? url;
    this.#firstUrls.set(sha256, first);
    const isKnown = await this.#holdings.isNotice(sha256);
    if (!isKnown && (first === url || areKin(first, url))) return false;
    const shown = await thumbnail();
    if (!shown || shown.sha256 === sha256) return isKnown;
    if (await (isBetter(shown, version) ? isVersionOf(version, shown) : isVersionOf(shown, version))) return false;
    if (isKnown) return true;
    // Counted in the same turn, or the next picture in line could save the notice unawares.
    await this.#keeper.exclusively(async () => {
      await this.#onFound(sha256);
      this.found++;
    });
    return true;
  }
}
