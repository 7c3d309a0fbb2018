import { stat } from "node:fs/promises";
import { UsageError } from "../errors.ts";
import { eachLine, nameOf } from "./lines.ts";
import { hasScheme, parseUrl, shown } from "./parse-url.ts";
import { countRanges, expandRanges, RANGE_LIMIT } from "./ranges.ts";
import { splitSeedLine } from "./seed-file.ts";

export type Target = { url: URL; weight: number | undefined };

/** Turns URLs, ranges and seed files into URLs, in order and each once. */
export async function readTargets(
  targets: readonly (string | URL)[],
  files: readonly string[] = [],
): Promise<Target[]> {
  if (!isList(targets) || targets.length + files.length === 0) {
    throw new UsageError("There is nothing to crawl. Give a list of one or more URLs or seed files.");
  }
  const list = new TargetList();
  for (const file of new Set(files)) await addSeedFile(list, file);
  for (const target of new Set(targets)) {
    const text = String(target).trim();
    const entry = text === "-" || hasScheme(text) ? undefined : await stat(text).catch(() => undefined);
    // An earlier download may well have left a folder that is named after the site.
    if (text === "-" || (entry && !entry.isDirectory())) {
      await addSeedFile(list, text);
    } else if (!list.add(text, undefined)) {
      throw new UsageError(
        entry
          ? `${shown(text)} is a folder, not a URL or a seed file. To save into it, put --dir before it.`
          : `${shown(text)} is neither a URL nor an existing file. Check the path, or start it with https://.`,
      );
    }
  }
  return [...list.byUrl.values()];
}

/** Unlike a file that is named as a target, this one may be empty. */
export async function readSeedFile(path: string): Promise<Target[]> {
  const list = new TargetList();
  await addLines(list, path);
  return [...list.byUrl.values()];
}

function isList(targets: unknown): boolean {
  return Array.isArray(targets) && targets.every((target) => typeof target === "string" || target instanceof URL);
}

async function addSeedFile(list: TargetList, path: string): Promise<void> {
  const count = await addLines(list, path);
  if (count === 0) throw new UsageError(`There are no URLs in ${nameOf(path)}. List one on each line.`);
}

function addLines(list: TargetList, path: string): Promise<number> {
  return eachLine(path, "seed file", (text) => {
    const { target, weight, extra } = splitSeedLine(text);
    if (!list.add(target, weight)) {
      throw new UsageError(`${shown(text)} is not a URL. Start it with https://, or with # if it is a comment.`);
    }
    if (extra) {
      throw new UsageError("Only a weight, such as 10, may follow the URL. Write a space within a URL as %20.");
    }
  });
}

class TargetList {
  readonly byUrl = new Map<string, Target>();
  #fromRanges = 0n;

  /** False when the text is not a URL. */
  add(text: string, weight: number | undefined): boolean {
    const count = countRanges(text);
    if (count > 1n) this.#fromRanges += count;
    if (this.#fromRanges > RANGE_LIMIT) {
      const [total, limit] = [this.#fromRanges, RANGE_LIMIT].map((number) => number.toLocaleString("en"));
      throw new UsageError(
        `With ${shown(text)}, ranges make ${total} URLs, and the limit is ${limit}. Split them over several runs.`,
      );
    }
    for (const each of expandRanges(text)) {
      const url = parseUrl(each);
      if (!url) return false;
      if (!this.byUrl.has(url.href)) this.byUrl.set(url.href, { url, weight });
    }
    return true;
  }
}
