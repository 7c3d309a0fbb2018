import { createHash, randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { mkdir, readdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Source } from "../images/types.ts";
import { STATE_FOLDER } from "./database.ts";
import { withSuffix } from "./names.ts";
import type { Holdings, NewFile, StoredFile } from "./types.ts";

/**
 * The user's folder. A file is drafted under its hash, entered in the catalog, and only then given its name, so a
 * crash between any two steps can be mended. Small steps are synchronous: the thread pool is busy decoding.
 */
export class FileStore {
  readonly #dir: string;
  readonly #drafts: string;
  readonly #holdings: Holdings;
  #lastFolder = "";

  constructor(dir: string, holdings: Holdings) {
    [this.#dir, this.#drafts, this.#holdings] = [dir, join(dir, STATE_FOLDER, "partial"), holdings];
  }

  pathOf({ path }: Pick<StoredFile, "path">): string {
    return join(this.#dir, path);
  }

  /** A path for bytes that are still to be judged. */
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

  /** Saves under `file.path`, or a name like it if that is taken. Calls must not overlap. */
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

  /** Deletes the files that have left the catalog, unless the user has changed them since. */
  async removeRetired(): Promise<void> {
    for (const file of await this.#holdings.retired()) {
      const path = this.pathOf(file);
      const isOurs =
        !(await this.#holdings.isPathTaken(file.path)) && (await hashOf(path).catch(() => undefined)) === file.sha256;
      if (isOurs) await rm(path, { force: true });
      // This fails, as it should, unless that was the folder's last file.
      if (isOurs && file.path.includes("/")) await rmdir(dirname(path)).catch(() => undefined);
      await this.#holdings.forgetRetired(file.path);
    }
  }

  async #freePath({ path: wanted, sha256 }: NewFile): Promise<string> {
    let path = this.#withFolder(wanted);
    const base = path;
    for (
      let attempt = 1;
      (await this.#holdings.isPathTaken(path)) || lstatSync(this.pathOf({ path }), { throwIfNoEntry: false });
      attempt++
    ) {
      path = withSuffix(base, sha256.slice(0, 8) + (attempt > 1 ? `-${attempt}` : ""));
    }
    return path;
  }

  /** Makes the file's folder. Where a file of the user's has a folder's name, the folder takes another. */
  #withFolder(path: string): string {
    try {
      const folder = dirname(this.pathOf({ path }));
      if (folder !== this.#lastFolder || !existsSync(folder)) {
        mkdirSync(folder, { recursive: true });
        // Once the file is in the catalog, it must get its name.
        accessSync(folder, constants.W_OK);
      }
      this.#lastFolder = folder;
      return path;
    } catch (error) {
      const parts = path.split("/");
      const isFile = (index: number): boolean =>
        lstatSync(join(this.#dir, ...parts.slice(0, index + 1)), { throwIfNoEntry: false })?.isDirectory() === false;
      const clash = parts.slice(0, -1).findIndex((_, index) => isFile(index));
      if (clash < 0) throw error;
      return this.#withFolder(parts.with(clash, `${parts[clash]}_`).join("/"));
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
