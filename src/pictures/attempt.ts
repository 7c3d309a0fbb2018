import { rm } from "node:fs/promises";
import type { ImageRequest } from "../browser/types.ts";
import type { FileStore } from "../collection/file-store.ts";
import type { ClaimedPicture, Holdings, StoredFile } from "../collection/types.ts";
import type { Refusal } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";
import type { Downloads } from "./downloads.ts";
import type { Guesses } from "./guesses.ts";
import type { Notices } from "./notices.ts";
import type { Trust } from "./trust.ts";
import { isMiss, type Miss, type Objection, type Version } from "./types.ts";

/** What every picture of a run shares. */
export type Workshop = {
  readonly settings: Settings;
  readonly holdings: Holdings;
  readonly store: FileStore;
  readonly downloads: Downloads;
  readonly guesses: Guesses;
  readonly trust: Trust;
  readonly notices: Notices;
  isExcluded(url: string): boolean;
  /** Turns a picture down by what its page says of it, before any request. */
  rulesOut(picture: ClaimedPicture): Promise<Refusal | undefined>;
};

export function versionOf(file: StoredFile, store: FileStore): Version {
  return { ...file, file, source: store.pathOf(file), fetch: store.fetch };
}

/** The images that one picture has asked for, each fetched at most once, and from the catalog where it can be. */
export class Attempt implements AsyncDisposable {
  readonly #workshop: Workshop;
  readonly #request: Omit<ImageRequest, "url">;
  readonly #results = new Map<string, Version | Miss>();
  readonly #spilled: string[] = [];

  constructor(workshop: Workshop, request: Omit<ImageRequest, "url">) {
    [this.#workshop, this.#request] = [workshop, request];
  }

  /** `referrer` is for an image that another page offers. */
  async obtain(url: string, objection: Objection, referrer = this.#request.referrer): Promise<Version | Miss> {
    const key = `${referrer} ${url}`;
    const earlier = this.#results.get(key) ?? (await this.#recall(url));
    const measure = earlier && isMiss(earlier) ? earlier.measure : earlier;
    if (earlier && !measure) return earlier;
    // What is in the collection stays, whatever this run's filter.
    const refusal = measure && !(earlier && !isMiss(earlier) && earlier.file) ? objection(measure) : undefined;
    if (refusal) return { url, refusal, measure };
    if (earlier && !isMiss(earlier)) return earlier;

    const result = await this.#workshop.downloads.get({ ...this.#request, url, referrer }, objection);
    if (!isMiss(result) && typeof result.source === "string") this.#spilled.push(result.source);
    this.#results.set(key, result);
    return result;
  }

  /** An image that is needed to judge another, and so is fetched whatever the filter. */
  async evidence(url: string): Promise<Version | undefined> {
    const result = await this.obtain(url, () => undefined);
    return isMiss(result) ? undefined : result;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const path of this.#spilled) await rm(path, { force: true });
  }

  async #recall(url: string): Promise<Version | Miss | undefined> {
    const { holdings, store, settings } = this.#workshop;
    if (this.#workshop.isExcluded(url))
      return { url, refusal: { reason: "excluded", detail: "it matches an --exclude pattern" } };
    const known = await holdings.verdictOn(url);
    const isBeaten = known?.refusal !== undefined;
    if (known?.file && !(isBeaten && settings.dedupe === "none"))
      return { ...versionOf(known.file, store), url, isBeaten };
    return known?.refusal && known.measure ? { url, refusal: known.refusal, measure: known.measure } : undefined;
  }
}
