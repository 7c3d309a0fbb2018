import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { all, type Catalog, run } from "../../collection/catalog.ts";
import type { FileStore } from "../../collection/file-store.ts";
import { namesLike } from "../../collection/folders.ts";
import { Overtaken } from "../../collection/overtaken.ts";
import type { Holdings, NewFile, StoredFile } from "../../collection/types.ts";
import type { Source } from "../../images/types.ts";
import { isBucket } from "../../settings/cluster.ts";
import type { Depot } from "./depot.ts";
import { disownWrites, reserveName, settleName } from "./names.ts";

const FETCHED_BYTES = 128 * 2 ** 20;

type Parts = {
  readonly catalog: Catalog;
  readonly holdings: Holdings;
  readonly depot: Depot;
  /** A folder of this machine. */
  readonly scratch: string;
  /** The paths that were written to and not entered. */
  readonly unentered: Set<string>;
  readonly requireLease: () => void;
};

/** A name is reserved, the file is written under it, and only then entered. So every file of the catalog exists. */
export class SharedStore implements FileStore {
  readonly fetch: FileStore["fetch"];
  readonly #parts: Parts;
  readonly #fetched = new LRUCache<string, Uint8Array>({
    maxSize: FETCHED_BYTES,
    sizeCalculation: ({ length }) => length + 1,
  });

  constructor(parts: Parts) {
    this.#parts = parts;
    if (isBucket(parts.depot.dir)) this.fetch = (file) => this.#fetch(file);
  }

  pathOf({ path }: Pick<StoredFile, "path">): string {
    return `${this.#parts.depot.dir}/${path}`;
  }

  scratchPath(): string {
    return join(this.#parts.scratch, randomUUID());
  }

  async add(wanted: NewFile, source: Source, modified: Date | undefined): Promise<StoredFile> {
    const { catalog, holdings, depot, unentered } = this.#parts;
    for (const names = namesLike(depot.prepare(wanted.path), wanted.sha256); ;) {
      const file = { ...wanted, path: names.next().value };
      if (!(await this.#write(file, source, modified))) continue;
      const stored = await holdings.add(file).catch(async (error: unknown) => {
        if (!(error instanceof Overtaken)) throw error;
        await catalog.change(() => disownWrites([file.path]));
        unentered.delete(file.path);
        throw error;
      });
      unentered.delete(file.path);
      if (this.fetch && typeof source !== "string") this.#fetched.set(file.sha256, source);
      return stored;
    }
  }

  removeRetired(): Promise<void> {
    return removeRetired(this.#parts.catalog, this.#parts.depot);
  }

  /** False when the name is another file's. */
  async #write(file: NewFile, source: Source, modified: Date | undefined): Promise<boolean> {
    const { catalog, depot, unentered, requireLease } = this.#parts;
    const reserved = await catalog.change(() => reserveName(file));
    if (!reserved) return false;
    const found = await depot.hashAt(file.path);
    if (found === undefined) {
      requireLease();
      unentered.add(file.path);
      await depot.put(file.path, source, file.sha256, modified);
    } else if (reserved.isNew || found !== file.sha256) {
      await catalog.change(() => settleName(file));
      return false;
    }
    return true;
  }

  async #fetch({ path, sha256 }: StoredFile): Promise<Source> {
    const source = this.#fetched.get(sha256) ?? (await this.#parts.depot.find(path))?.source;
    if (source instanceof Uint8Array) this.#fetched.set(sha256, source);
    return source ?? new Uint8Array();
  }
}

/** Any worker may do it at any time, as a name that has left the catalog never comes back. */
export async function removeRetired(catalog: Catalog, depot: Depot): Promise<void> {
  // The row's version tells whether its writer has asked again since.
  const rows = await catalog.look(() =>
    all<{ path: string; sha256: string; version: string }>("select path, sha256, xmin::text as version from retired"),
  );
  for (const row of rows) {
    if ((await depot.hashAt(row.path)) === row.sha256) await depot.remove(row.path);
    await catalog.changeSoon(() => run("delete from retired where path = :path and xmin::text = :version", row));
  }
}
