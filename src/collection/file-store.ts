import { createHash, randomUUID } from "node:crypto";
import { createReadStream, existsSync, lstatSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Source } from "../images/types.ts";
import { STATE_FOLDER } from "./database.ts";
import { Folders, namesLike } from "./folders.ts";
import type { Holdings, NewFile, StoredFile } from "./types.ts";

/** Where a run keeps its pictures. */
export type FileStore = {
  pathOf(file: Pick<StoredFile, "path">): string;
  /** For a store whose files are not at `pathOf`. One that has gone is empty. */
  fetch?(this: void, file: StoredFile): Promise<Source>;
  /** A path for bytes that are still to be judged. */
  scratchPath(): string;
  /** Saves under `file.path`, or a name like it if that is taken. */
  add(file: NewFile, source: Source, modified: Date | undefined): Promise<StoredFile>;
  /** Deletes the files that have left the catalog, unless the user has changed them since. */
  removeRetired(): Promise<void>;
};

/**
 * The user's folder. A file is drafted under its hash, entered in the catalog, and only then given its name, so a
 * crash between any two steps can be mended. Small steps are synchronous: the thread pool is busy decoding.
 */
export class FolderStore implements FileStore {
  readonly #dir: string;
  readonly #drafts: string;
  readonly #holdings: Holdings;
  readonly #folders: Folders;

  constructor(dir: string, holdings: Holdings) {
    [this.#dir, this.#drafts, this.#holdings] = [dir, join(dir, STATE_FOLDER, "partial"), holdings];
    this.#folders = new Folders(dir);
  }

  pathOf({ path }: Pick<StoredFile, "path">): string {
    return join(this.#dir, path);
  }

  scratchPath(): string {
    return join(this.#drafts, `scratch-${randomUUID()}`);
  }

  /** Finishes what a crash interrupted, and clears away the rest. */
  async tidy(): Promise<void> {
    await mkdir(this.#drafts, { recursive: true });
    for (const name of await readdir(this.#drafts)) {
      const draft = join(this.#drafts, name);
      const file = (await this.#holdings.withHash(name)).find((each) => !existsSync(this.pathOf(each)));
      if (file && (await hashOf(draft)) === name) this.#place(draft, file);
      else await rm(draft, { force: true });
    }
    await this.removeRetired();
  }

  /** Calls must not overlap. */
  async add(file: NewFile, source: Source, modified: Date | undefined): Promise<StoredFile> {
    const path = await this.#freePath(file);
    const draft = join(this.#drafts, file.sha256);
    if (typeof source === "string") renameSync(source, draft);
    else writeFileSync(draft, source);
    if (modified) utimesSync(draft, new Date(), modified);
    const stored = await this.#holdings.add({ ...file, path });
    this.#place(draft, stored);
    return stored;
  }

  async removeRetired(): Promise<void> {
    for (const file of await this.#holdings.retired()) {
      const path = this.pathOf(file);
      const isOurs =
        !(await this.#holdings.isPathTaken(file.path)) && (await hashOf(path).catch(() => undefined)) === file.sha256;
      if (isOurs) await this.#folders.remove(file.path);
      await this.#holdings.forgetRetired(file.path);
    }
  }

  async #freePath({ path: wanted, sha256 }: NewFile): Promise<string> {
    for (const names = namesLike(this.#folders.makeFor(wanted), sha256); ;) {
      const path = names.next().value;
      if (!(await this.#holdings.isPathTaken(path)) && !lstatSync(this.pathOf({ path }), { throwIfNoEntry: false }))
        return path;
    }
  }

  #place(draft: string, file: StoredFile): void {
    renameSync(draft, this.pathOf(file));
  }
}

export async function hashOf(path: string): Promise<string> {
  const digest = createHash("sha256");
  await pipeline(createReadStream(path), digest);
  return digest.digest("hex");
}
