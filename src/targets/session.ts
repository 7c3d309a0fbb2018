import { existsSync } from "node:fs";
import { appendFile, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { parseMirror } from "../net/files/mirrors.ts";
import { parseProxy } from "../net/proxies/parse.ts";
import type { MirrorSettings } from "../settings/types.ts";
import { decodeText, eachLine } from "./lines.ts";
import { readSeedFile, type Target } from "./read-targets.ts";

/** What a mirror's three text files say, with what the command line adds to them. */
export type Session = {
  readonly targets: readonly Target[];
  readonly mirrors: readonly string[];
  readonly proxies: readonly string[];
  /** The lines that each file lacks, by its path. */
  readonly unsaved: ReadonlyMap<string, readonly string[]>;
};

export async function readSession({ dir, mirror, proxy }: MirrorSettings, given: readonly Target[]): Promise<Session> {
  const unsaved = new Map<string, string[]>();
  async function merged<T>(
    name: string,
    read: (path: string) => Promise<T[]>,
    more: readonly T[],
    lineOf: (item: T) => string,
  ) {
    const path = join(dir, name);
    const stored = existsSync(path) ? await read(path) : [];
    const all = new Map(stored.map((item) => [lineOf(item), item]));
    const count = all.size;
    for (const item of more) all.set(lineOf(item), item);
    unsaved.set(path, all.keys().drop(count).toArray());
    return [...all.values()];
  }
  const targets = await merged("targets.txt", readSeedFile, given, ({ url }) => url.href);
  if (targets.length === 0)
    throw new UsageError(`There is no mirror in ${dir} to go on with. Give a URL after the folder.`);
  return {
    targets,
    mirrors: await merged("mirrors.txt", (path) => checkedLines(path, "mirror list", parseMirror), mirror, String),
    proxies: await merged("proxies.txt", (path) => checkedLines(path, "proxy list", parseProxy), proxy, String),
    unsaved,
  };
}

/** Adds to the files, and keeps what the user wrote in them. They may hold passwords, so only the owner reads them. */
export async function saveSession({ unsaved }: Session): Promise<void> {
  for (const [path, lines] of unsaved) {
    await appendFile(path, "", { mode: 0o600 });
    if (lines.length === 0) continue;
    const before = (await decodeText(await readFile(path))).replace(/[^\n]$/, "$&\n");
    await writeFile(`${path}.new`, `${before}${lines.join("\n")}\n`, { mode: 0o600 });
    await rename(`${path}.new`, path);
  }
}

async function checkedLines(path: string, what: string, check: (line: string) => unknown): Promise<string[]> {
  const lines: string[] = [];
  await eachLine(path, what, (text) => {
    // People paste them with the quotes that the shell needed.
    const line = text.replace(/^(["'])(.*)\1$/, "$2");
    check(line);
    lines.push(line);
  });
  return lines;
}
