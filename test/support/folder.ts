import { hash } from "node:crypto";
import { mkdtempDisposable, readdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import type { Site } from "./site.ts";

export const tempDir = () => mkdtempDisposable(join(tmpdir(), "bowerbird-test-"));

export const sha256 = (bytes: Uint8Array): string => hash("sha256", bytes);

/** The user's files in a collection, in order of path. */
export async function filesIn(dir: string): Promise<{ path: string; sha256: string }[]> {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => !path.startsWith(".bowerbird/"));
  return Promise.all(paths.sort().map(async (path) => ({ path, sha256: sha256(await readFile(join(dir, path))) })));
}

/** Each saved file as the URL that served exactly its bytes, sorted. A file that no site served shows as its hash. */
export async function savedFrom(dir: string, ...sites: Site[]): Promise<string[]> {
  const served = new Map(sites.flatMap((site) => [...site.served]));
  return (await filesIn(dir)).map((file) => served.get(file.sha256) ?? file.sha256).sort();
}
