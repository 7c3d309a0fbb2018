import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, rename } from "node:fs/promises";
import { dirname, join } from "node:path";

export const benchRoot = dirname(import.meta.dirname);
// Formatters, linters and test runners all stay out of node_modules.
const cacheRoot = join(benchRoot, "node_modules/.cache/recall");
const underWay = new Map<string, Promise<string>>();

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export function shortHash(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 16);
}

/** Gives the path of a cached file or folder. If it is missing, `make` writes it to a draft path first. */
export function cached(name: string, make: (draft: string) => Promise<unknown>): Promise<string> {
  return underWay.getOrInsertComputed(name, async () => {
    const path = join(cacheRoot, name);
    if (existsSync(path)) return path;
    await mkdir(dirname(path), { recursive: true });
    await using staging = await mkdtempDisposable(join(cacheRoot, "draft-"));
    const draft = join(staging.path, "draft");
    await make(draft);
    try {
      await rename(draft, path);
    } catch (error) {
      // Another run may have finished the same folder first.
      if (!existsSync(path)) throw error;
    }
    return path;
  });
}
