import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Source } from "../images/types.ts";
import { STATE_FOLDER } from "./database.ts";

/** Where a collection's files are, as its readers see it. */
export type Shelf = {
  /** Undefined when the file has gone. */
  find(path: string): Promise<{ source: Source; modified: Date } | undefined>;
};

export function folderShelf(dir: string): Shelf {
  return {
    async find(path) {
      const source = await storedPath(dir, path);
      const found = source === undefined ? undefined : await stat(source).catch(() => undefined);
      return found && { source: source!, modified: found.mtime };
    },
  };
}

export async function bytesOf(source: Source): Promise<Buffer> {
  return typeof source === "string"
    ? await readFile(source)
    : Buffer.from(source.buffer, source.byteOffset, source.length);
}

/**
 * Where a file of the catalog is, unless it has gone. A collection may have come from someone else, so a path or a
 * link that leads out of the user's files counts as gone.
 */
export async function storedPath(dir: string, path: string): Promise<string | undefined> {
  try {
    const [root, real] = await Promise.all([realpath(dir), realpath(join(dir, path))]);
    const inside = relative(root, real);
    const [top] = inside.toLowerCase().split(sep);
    if (isAbsolute(inside) || top === ".." || top === STATE_FOLDER) return undefined;
    return (await stat(real)).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}
