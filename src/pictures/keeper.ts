import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { messageOf } from "../errors.ts";
import type { Refusal } from "../reasons.ts";
import { nameFor } from "../collection/names.ts";
import { Overtaken } from "../collection/overtaken.ts";
import type { ClaimedPicture, Rivalry, StoredFile, Terms } from "../collection/types.ts";
import { versionOf, type Workshop } from "./attempt.ts";
import { cropsAmong, renditionsAmong, THUMBNAIL_AREA } from "./likeness.ts";
import { areaOf, isBetter, type Version } from "./types.ts";

/** The file that stands for a version. `isBeaten` says that it is a better one, and not the same bytes. */
export type Kept = { readonly file: StoredFile; readonly isNew: boolean; readonly isBeaten: boolean };

export type KeeperHooks = {
  /** Whether the limits leave room for one more file. */
  hasRoom(picture: ClaimedPicture): boolean;
  onSaved(file: StoredFile, picture: ClaimedPicture): void;
  onReplaced(file: StoredFile, by: StoredFile | undefined): void;
};

const MAX_NEIGHBOURS = 200;

/** Puts versions into the collection, as if one at a time, so that it never holds two of one picture. */
export class Keeper {
  readonly #workshop: Pick<Workshop, "settings" | "holdings" | "store">;
  readonly #hooks: KeeperHooks;
  /** The latest files of the latest pages. */
  readonly #neighbours = new LRUCache<number, Map<number, Version>>({ max: 64, memoMethod: () => new Map() });
  readonly #turns = new PQueue({ concurrency: 1 });

  constructor(workshop: Pick<Workshop, "settings" | "holdings" | "store">, hooks: KeeperHooks) {
    [this.#workshop, this.#hooks] = [workshop, hooks];
  }

  /** No other file is added or retired while `work` runs. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.#turns.add(work);
  }

  /**
   * Runs `work` as if no other file were added or retired meanwhile. Workers cannot all wait for each other, so there
   * it starts at once, and again whenever it is overtaken.
   */
  async atomically<T>(work: () => Promise<T>): Promise<T> {
    if (!this.#workshop.holdings.watch) return await this.exclusively(work);
    for (let isFirst = true; ; isFirst = false) {
      try {
        return await (isFirst ? work() : this.exclusively(work));
      } catch (error) {
        if (!(error instanceof Overtaken) || error.notice !== undefined) throw error;
      }
    }
  }

  /** Undefined when a limit leaves no room. `outdone` are stored files that the page shows to be lesser. */
  async keep(
    version: Version,
    outdone: readonly StoredFile[],
    picture: ClaimedPicture,
    despiteNotice: boolean,
  ): Promise<Kept | Refusal | undefined> {
    const { holdings, settings, store } = this.#workshop;
    const rivalry = this.#rivalryOf(version, picture);
    const watched = await holdings.watch?.(rivalry);
    const equal = (await holdings.withHash(version.sha256)).find(
      ({ url }) => settings.dedupe !== "none" || url === version.url,
    );
    // A crash may have come between saving this very URL and retiring its lesser versions.
    const isUnfinished = equal?.url === version.url && !version.file;
    const found = equal && !isUnfinished ? [] : await this.#otherVersions(version, rivalry, watched?.neighbours);
    const others = found.filter(({ sha256 }) => sha256 !== version.sha256);
    const better = others
      .filter((other) => !isBetter(version, other))
      .toSorted((a, b) => areaOf(b) - areaOf(a))[0]?.file;
    const standing = equal ?? better;
    const lesser = new Map(
      [...outdone, ...(better ? [] : others.map(({ file }) => file!))].map((file) => [file.id, file]),
    );
    if (standing) lesser.delete(standing.id);
    if (!standing && lesser.size === 0 && !this.#hooks.hasRoom(picture)) return undefined;

    const needsRoom = lesser.size === 0;
    const terms = watched && { rivalry, stamp: watched.stamp, seed: picture.seed, needsRoom, despiteNotice };
    const file = standing ?? (await this.#save(version, picture, terms).catch(refusalToWrite));
    if ("reason" in file) return file;
    if (!watched) this.#noteNeighbour(file, picture);
    for (const each of lesser.values()) if (await holdings.retire(each, file)) this.#hooks.onReplaced(each, file);
    if (lesser.size > 0) await store.removeRetired();
    return { file, isNew: !standing, isBeaten: version.isBeaten === true || (!equal && better !== undefined) };
  }

  /** On its own page, a picture is compared with what could be its thumbnail, and with what it could be one of. */
  #rivalryOf(version: Version, { page }: ClaimedPicture): Rivalry {
    const { url, sha256, type, width, height, verified, fingerprint } = version;
    const area = areaOf(version);
    const upToArea = Math.min(THUMBNAIL_AREA, area / 3);
    const fromArea = area <= THUMBNAIL_AREA ? 3 * area : Number.MAX_SAFE_INTEGER;
    return { url, sha256, type, width, height, verified, fingerprint, page, upToArea, fromArea };
  }

  #noteNeighbour(file: StoredFile, { page }: ClaimedPicture): void {
    const neighbours = this.#neighbours.memo(page);
    neighbours.set(file.id, versionOf(file, this.#workshop.store));
    if (neighbours.size > MAX_NEIGHBOURS) neighbours.delete(neighbours.keys().next().value!);
  }

  async #otherVersions(version: Version, rivalry: Rivalry, shared: StoredFile[] | undefined): Promise<Version[]> {
    const { holdings, settings, store } = this.#workshop;
    if (settings.dedupe === "exact" || settings.dedupe === "none") return [];
    const similarToo = settings.dedupe === "similar";
    const neighbours = shared?.map((file) => versionOf(file, store)) ?? [
      ...(this.#neighbours.get(rivalry.page)?.values() ?? []),
    ];
    const near = (await holdings.near(version, similarToo)).map((file) => versionOf(file, store));
    // Look-alikes need not share a key, but they mostly share a page.
    const nominees = new Map([...near, ...(similarToo ? neighbours : [])].map((each) => [each.file!.id, each]));
    const beside = neighbours.filter((each) => areaOf(each) <= rivalry.upToArea || areaOf(each) >= rivalry.fromArea);
    const found = [
      ...(await renditionsAmong(version, [...nominees.values()], similarToo)),
      ...(await cropsAmong(version, beside)),
    ];
    const isHeld = async ({ sha256, file }: Version): Promise<boolean> =>
      (await holdings.withHash(sha256)).some(({ id }) => id === file!.id);
    const held = await Promise.all(found.map(isHeld));
    return found.filter((_, index) => held[index]);
  }

  async #save(version: Version, picture: ClaimedPicture, terms: Terms | undefined): Promise<StoredFile> {
    const { url, sha256, type, width, height, bytes, verified, fingerprint, contentDisposition } = version;
    const facts = { sha256, type, width, height };
    const path = nameFor(this.#workshop.settings.name, {
      ...facts,
      pageUrl: picture.homeUrl,
      imageUrl: url,
      contentDisposition,
      encoding: picture.encoding ?? undefined,
      index: picture.position,
      total: picture.total,
    });
    const entry = { ...facts, path, url, bytes, verified, fingerprint, picture: picture.id, terms };
    const file = await this.#workshop.store.add(entry, version.source, version.modified);
    this.#hooks.onSaved(file, picture);
    return file;
  }
}

/** One name or folder that the disk turns down costs that picture alone. A full disk stops the run. */
function refusalToWrite(error: unknown): Refusal {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (!["EACCES", "EPERM", "EROFS", "EINVAL", "EILSEQ", "ENAMETOOLONG", "EFBIG"].includes(code)) throw error;
  return { reason: "cannot-write", detail: messageOf(error) };
}
