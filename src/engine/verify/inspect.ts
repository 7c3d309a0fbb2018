import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { STATE_FOLDER } from "../../collection/database.ts";
import type { Listed } from "../../collection/inventory.ts";
import { DATA_FOLDER, type DiskPath, isMarker, MirrorPaths } from "../../collection/mirror-paths.ts";

const MIRROR_LISTS = new Set(["targets.txt", "mirrors.txt", "proxies.txt"]);

export function placeOf(dir: string, { kind, path, url }: Listed): DiskPath {
  // The catalog's text has lost the bytes of a name that is not UTF-8.
  const isLossy = kind === "file" && path.includes("\uFFFD");
  return isLossy ? new MirrorPaths(join(dir, DATA_FOLDER)).fileOf(new URL(url)) : join(dir, path);
}

export type Condition = "intact" | "missing" | "changed";

export async function conditionOf(place: DiskPath, file: Listed): Promise<Condition> {
  const found = await lstat(place).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
  });
  if (!found) return "missing";
  if (!found.isFile() || found.size !== (file.bytes ?? found.size)) return "changed";
  if (file.sha256 === null)
    return Math.abs(found.mtimeMs - (file.modified ?? found.mtimeMs)) < 1000 ? "intact" : "changed";
  const digest = createHash("sha256");
  await pipeline(createReadStream(place), digest);
  return digest.digest("hex") === file.sha256 ? "intact" : "changed";
}

/** The paths in `dir`, less those of our own bookkeeping. Links are not followed. */
export async function* pathsIn(dir: string, hasMirror: boolean, folder = ""): AsyncGenerator<string> {
  const entries = await readdir(join(dir, folder), { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return [];
  });
  for (const entry of entries) {
    const path = folder + entry.name;
    if (path === STATE_FOLDER) continue;
    if (entry.isDirectory()) yield* pathsIn(dir, hasMirror, `${path}/`);
    else if (!hasMirror || !(MIRROR_LISTS.has(path) || isMarker(join(dir, path)))) yield path;
  }
}
