import { readdir, readFile } from "node:fs/promises";
import { extname, join, relative } from "node:path";
import type { Resource } from "./workload.ts";

const typeByExtension: Readonly<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

export const html = (text: string): Resource => ({ type: "text/html; charset=utf-8", body: Buffer.from(text) });

export const json = (value: unknown): Resource => ({
  type: "application/json",
  body: Buffer.from(JSON.stringify(value)),
});

export const jpeg = (body: Buffer): Resource => ({ type: "image/jpeg", body, immutable: true });

export const openRobots: Resource = { type: "text/plain", body: Buffer.from("User-agent: *\nAllow: /\n") };

/** The scripts, styles and icons below a folder, each with its path below `prefix`. */
export async function readAssets(dir: string, prefix: string): Promise<[string, Resource][]> {
  const assets: [string, Resource][] = [];
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const type = typeByExtension[extname(entry.name)];
    if (!type) continue;
    const path = join(entry.parentPath, entry.name);
    assets.push([prefix + relative(dir, path), { type, body: await readFile(path), immutable: true }]);
  }
  return assets;
}
