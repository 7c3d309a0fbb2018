import { mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join, sep } from "node:path";
import { STATE_FOLDER } from "../../collection/database.ts";
import { stateFor } from "../../collection/entries.ts";
import type { Entry, EntryResult, Held, SourcedChecksum } from "../../collection/entry-types.ts";
import { DATA_FOLDER, type DiskPath } from "../../collection/mirror-paths.ts";
import { failedBy } from "../../net/files/failed.ts";
import type { FileRequest } from "../../net/files/types.ts";
import type { Refusal } from "../../reasons.ts";
import { SETTINGS } from "../../settings/table.ts";
import type { Settings } from "../../settings/types.ts";
import { provesDirectory } from "../../strategies/mirror.ts";
import { learnChecksums } from "./checksum-lists.ts";
import type { MirrorContext } from "./context.ts";
import { heldAt, listedAs } from "./held.ts";
import { resultOfFailure } from "./outcomes.ts";
import type { Transfers } from "./transfers.ts";

const IS_DIRECTORY: Refusal = { reason: "not-a-page", detail: "it is a directory" };

/** Brings one listed file up to date. */
export class Downloader {
  readonly #context: MirrorContext;
  readonly #transfers: Transfers;
  readonly #partials: string;
  /** The sizes of the partial files that earlier runs left. */
  readonly #heldBytes: ReadonlyMap<string, number>;
  readonly #data: string;
  readonly #judgesPictures: boolean;

  constructor(context: MirrorContext, transfers: Transfers) {
    [this.#context, this.#transfers] = [context, transfers];
    this.#partials = join(context.settings.dir, STATE_FOLDER, "transfers");
    this.#data = realpathSync.native(join(context.settings.dir, DATA_FOLDER));
    this.#judgesPictures = hasPictureOptions(context.settings);
    mkdirSync(this.#partials, { recursive: true });
    this.#heldBytes = new Map(
      readdirSync(this.#partials).map((name) => [name, statSync(join(this.#partials, name)).size]),
    );
  }

  async download(entry: Entry): Promise<EntryResult> {
    const url = new URL(entry.url);
    const result = await this.#judgeAndFetch(entry, url)
      .catch((error: unknown) => resultOfFailure(entry, failedBy(error).refusal))
      .finally(() => this.#transfers.end(entry.url));
    this.#context.markers.remove(entry.url);
    return result;
  }

  /** Deletes the partial files that no later run will go on with. */
  async sweep(): Promise<void> {
    for (const name of await readdir(this.#partials)) {
      if (!(await this.#context.entries.isUnfinished(Number.parseInt(name, 10))))
        await rm(join(this.#partials, name), { force: true });
    }
  }

  async #judgeAndFetch(entry: Entry, url: URL): Promise<EntryResult> {
    const { strategy, checksums } = this.#context;
    const leftOut = strategy.judge(entry) ?? (this.#judgesPictures ? await this.#judgeAsPicture(entry) : undefined);
    if (leftOut) return { state: stateFor(leftOut), refusal: leftOut };
    if (!entry.isTarget) await this.#heedSourceRobots(entry, url);
    const checksum = await checksums.of(entry.url);
    const result = await this.#fetch(entry, url, checksum);
    if (!checksum || result.refusal?.reason !== "damaged") return result;
    // The file and its checksum may both have changed since the list was read.
    await learnChecksums(this.#context, checksum.source, entry.seed);
    const fresh = await checksums.of(entry.url);
    return fresh?.hex === checksum.hex ? result : await this.#fetch(entry, url, fresh);
  }

  async #fetch(entry: Entry, url: URL, checksum: SourcedChecksum | undefined): Promise<EntryResult> {
    const { paths, routes, signal, accessOf, provedDirectories } = this.#context;
    let path = paths.fileOf(url);
    const held = await heldAt(path, entry, checksum, signal);
    if (held?.listedAs !== undefined && held.listedAs === listedAs(entry, held.version))
      return this.#done("unchanged", entry, held, path);

    const partial = join(this.#partials, String(entry.id));
    const before = this.#heldBytes.get(String(entry.id)) ?? 0;
    const outcome = await routes.download({
      url: entry.url,
      access: await accessOf(entry.seed),
      signal,
      robots: !entry.isTarget,
      partial,
      destination: () => (path = paths.fileOf(url)),
      have: held?.version,
      listed: entry,
      checksum,
      objection: this.#objectionTo(entry),
      onProgress: (bytes, total, route = "") =>
        this.#transfers.progress({ url: entry.url, route, bytes, total }, before),
    });
    switch (outcome.kind) {
      case "saved":
        return this.#done(
          "downloaded",
          entry,
          { version: outcome.version, sha256: outcome.sha256, checksum: checksum?.hex },
          path,
        );
      case "unchanged":
        return this.#done("unchanged", entry, held!, path);
      case "failed":
        return resultOfFailure(entry, outcome.refusal);
      case "declined":
        if (outcome.refusal !== IS_DIRECTORY) return { state: "skipped", refusal: outcome.refusal };
        provedDirectories.add(entry.url);
        return { state: "todo", kind: "directory" };
    }
  }

  /** A mirror is no way round what the source forbids, though it may stand in for a source that is down. */
  async #heedSourceRobots(entry: Entry, url: URL): Promise<void> {
    const { net, routes, signal, accessOf } = this.#context;
    if (routes.copiesOf(entry.url).length === 0) return;
    await net.checkRobots(url, await accessOf(entry.seed), signal).catch((error: unknown) => {
      if (failedBy(error).refusal.reason === "robots") throw error;
    });
  }

  #objectionTo({ url }: Entry): FileRequest["objection"] {
    return ({ bytes }, response) => {
      if (response && provesDirectory(url, response)) return IS_DIRECTORY;
      return bytes === undefined ? undefined : this.#context.strategy.judgeSize(bytes);
    };
  }

  async #judgeAsPicture({ url, seed, isTarget }: Entry): Promise<Refusal | undefined> {
    const { net, settings, signal, accessOf } = this.#context;
    const { judgeAsPicture } = await import("./picture-filter.ts");
    return await net.fetch(
      { url, signal, access: await accessOf(seed), kind: "file", robots: !isTarget },
      async (response) =>
        response.status === 200 && !provesDirectory(url, response)
          ? await judgeAsPicture(response, settings)
          : undefined,
    );
  }

  #done(event: "downloaded" | "unchanged", entry: Entry, held: Omit<Held, "path">, onDisk: DiskPath): EntryResult {
    const { tallies, emit, seed } = this.#context;
    const bytes = held.version.bytes ?? 0;
    const path = DATA_FOLDER + onDisk.toString().slice(this.#data.length).replaceAll(sep, "/");
    if (event === "downloaded") tallies.downloaded(entry.seed, bytes);
    else tallies.count(entry.seed, "duplicates");
    emit({ event, url: entry.url, seed: seed(entry.seed).url, path, bytes });
    return { state: "ok", size: bytes, held: { ...held, path, listedAs: listedAs(entry, held.version) } };
  }
}

function hasPictureOptions({
  minWidth,
  minHeight,
  minArea,
  maxWidth,
  maxHeight,
  maxArea,
  aspect,
  types,
}: Settings): boolean {
  const bounds = [minWidth, minHeight, minArea, maxWidth, maxHeight, maxArea, aspect.min, aspect.max];
  return bounds.some((bound) => bound > 0) || types.length < SETTINGS.types.kind.parse("all").length;
}
