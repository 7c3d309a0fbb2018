import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { STATE_FOLDER } from "./database.ts";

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
