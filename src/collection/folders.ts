import { accessSync, constants, existsSync, lstatSync, mkdirSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { withSuffix } from "./names.ts";

/** `path`, and then the names to try in turn if it is taken. */
export function* namesLike(path: string, sha256: string): Generator<string, never> {
  yield path;
  for (let attempt = 1; ; attempt++) yield withSuffix(path, sha256.slice(0, 8) + (attempt > 1 ? `-${attempt}` : ""));
}

/** The folders of a collection, which come and go with their files. */
export class Folders {
  readonly #dir: string;
  #last = "";

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Makes a file's folder, and gives its path. Where a file of the user's has a folder's name, the folder takes another. */
  makeFor(path: string): string {
    try {
      const folder = dirname(join(this.#dir, path));
      if (folder !== this.#last || !existsSync(folder)) {
        mkdirSync(folder, { recursive: true });
        // Once the file is in the catalog, it must get its name.
        accessSync(folder, constants.W_OK);
      }
      this.#last = folder;
      return path;
    } catch (error) {
      const parts = path.split("/");
      const isFile = (index: number): boolean =>
        lstatSync(join(this.#dir, ...parts.slice(0, index + 1)), { throwIfNoEntry: false })?.isDirectory() === false;
      const clash = parts.slice(0, -1).findIndex((_, index) => isFile(index));
      if (clash < 0) throw error;
      return this.makeFor(parts.with(clash, `${parts[clash]}_`).join("/"));
    }
  }

  async remove(path: string): Promise<void> {
    const file = join(this.#dir, path);
    await rm(file, { force: true });
    // This fails, as it should, unless that was the folder's last file.
    if (path.includes("/")) await rmdir(dirname(file)).catch(() => undefined);
  }
}
