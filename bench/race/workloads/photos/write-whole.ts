import { rename, writeFile } from "node:fs/promises";

/** An interrupted run must not leave a cut file in the cache. */
export async function writeWhole(path: string, bytes: Buffer): Promise<void> {
  const draft = `${path}.${process.pid}`;
  await writeFile(draft, bytes);
  await rename(draft, path);
}
