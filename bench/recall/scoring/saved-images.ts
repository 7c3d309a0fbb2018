import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { sha256 } from "../kit/cache.ts";

export type SavedImage = { readonly path: string; readonly sha256: string };

const signatures = [
  /^\xff\xd8\xff/,
  /^\x89PNG/,
  /^GIF8/,
  /^RIFF.{4}WEBP/s,
  /^.{4}ftypavi[fs]/s,
  /^\s*(?:<[?!][^>]*>\s*)*<svg/,
];

/** Judged by content: the pages, scripts and styles that a tool saves do not count against it. */
function isImage(bytes: Buffer): boolean {
  const start = bytes.toString("latin1", 0, 512);
  return signatures.some((signature) => signature.test(start));
}

export async function savedImages(dir: string): Promise<SavedImage[]> {
  const images: SavedImage[] = [];
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const path = relative(dir, join(entry.parentPath, entry.name));
    if (!entry.isFile() || path.startsWith(`.bowerbird${sep}`)) continue;
    const bytes = await readFile(join(dir, path));
    if (isImage(bytes)) images.push({ path, sha256: sha256(bytes) });
  }
  return images;
}
