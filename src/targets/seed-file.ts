import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf, UsageError } from "../errors.ts";

export type SeedLine = { readonly place: string; readonly text: string };

/** The lines that say something, each with its place for messages. `-` is standard input. */
export async function readSeedLines(path: string): Promise<SeedLine[]> {
  const name = path === "-" ? "standard input" : path;
  const { decodeBuffer } = await import("encoding-sniffer");
  const lines = decodeBuffer(await readBytes(path), { defaultEncoding: "utf-8" })
    .split(/\r\n|\r|\n/)
    // A # within a URL starts its fragment, which may be a route.
    .map((line, index) => ({ place: `${name}, line ${index + 1}`, text: line.replace(/(^|\s)#.*/s, "").trim() }))
    .filter(({ text }) => text !== "");
  if (lines.length === 0) throw new UsageError(`There are no URLs in ${name}. List one on each line.`);
  return lines;
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (cause) {
    const remedy = "Check its permissions, or pass the URLs as arguments.";
    throw new UsageError(`Cannot read the seed file ${path} (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

/** A line is a URL, then perhaps a weight. Spreadsheets and mail programs wrap either in quotes or angle brackets. */
export function splitSeedLine(line: string): { target: string; weight: number | undefined; extra: boolean } {
  const [target = "", weight, ...rest] = line.split(/\s+/).map((word) => word.replace(/^["'<](.*)["'>]$/, "$1"));
  const extra = rest.length > 0 || (weight !== undefined && !/^\d+(\.\d+)?$/.test(weight));
  return { target, weight: weight === undefined ? undefined : Number(weight), extra };
}
