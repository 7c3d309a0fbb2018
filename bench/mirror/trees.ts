import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The SHA-256 of each file, by its path. */
export type Tree = ReadonlyMap<string, string>;

/** A hundred files to a folder, of bytes that do not compress. */
export function writeTree(dir: string, sizes: readonly number[], { withChecksums = false } = {}): Tree {
  const tree = new Map<string, string>();
  for (const [index, outputLength] of sizes.entries()) {
    const path = `set-${Math.floor(index / 100)}/file-${index}.bin`;
    const bytes = hash("shake128", path, { outputEncoding: "buffer", outputLength });
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), bytes);
    tree.set(path, hash("sha256", bytes));
  }
  if (withChecksums)
    writeFileSync(join(dir, "SHA256SUMS"), [...tree].map(([path, sum]) => `${sum}  ${path}\n`).join(""));
  return tree;
}

/** A run that got a file wrong has no time. */
export function proveCopy(dir: string, tree: Tree): void {
  for (const [path, sum] of tree) {
    const file = join(dir, path);
    if (!existsSync(file) || hash("sha256", readFileSync(file)) !== sum)
      throw new Error(`${file} is missing or wrong.`);
  }
}
