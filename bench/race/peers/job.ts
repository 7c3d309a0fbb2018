import { readFile } from "node:fs/promises";

/** Every peer is run as `node <peer> <target> <dir> [mode]`. */
export function readJob(): { target: string; dir: string; mode: string | undefined } {
  const [target, dir, mode] = process.argv.slice(2);
  if (!target || !dir) throw new Error("A peer needs a target and an output folder.");
  return { target, dir, mode };
}

export const readList = async (path: string): Promise<string[]> => (await readFile(path, "utf8")).trim().split("\n");
