import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import type { Picture } from "../server/messages.ts";

export type Score = {
  readonly expected: number;
  readonly found: number;
  /** Files beyond one copy of each expected picture. */
  readonly extras: number;
};

export async function scoreFolder(dir: string, pictures: readonly Picture[]): Promise<Score> {
  const missing = new Set(pictures.map(({ sha256 }) => sha256));
  let extras = 0;
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile() || relative(dir, path).startsWith(`.bowerbird${sep}`)) continue;
    if (!missing.delete(hash("sha256", await readFile(path)))) extras++;
  }
  return { expected: pictures.length, found: pictures.length - missing.size, extras };
}
