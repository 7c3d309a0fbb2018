import { isAscii } from "node:buffer";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { messageOf, UsageError } from "../errors.ts";

/**
 * Hands each line that says something to `take`, and puts the file and line before its complaints. Returns how many
 * there were. `-` is standard input, and `what` names the file in messages.
 */
export async function eachLine(path: string, what: string, take: (text: string) => void): Promise<number> {
  const content = await decodeText(await readBytes(path, what));
  if (content.includes("\0")) {
    throw new UsageError(
      `The ${what} ${path} is not plain text, or is UTF-16 with no byte order mark. Save it as UTF-8.`,
    );
  }
  let count = 0;
  for (const [index, line] of content.split(/\r\n|\r|\n/).entries()) {
    // A # within a URL starts its fragment, which may be a route.
    const text = line.replace(/(^|\s)#.*/s, "").trim();
    if (text === "") continue;
    count++;
    try {
      take(text);
    } catch (cause) {
      if (!(cause instanceof UsageError)) throw cause;
      throw new UsageError(`${nameOf(path)}, line ${index + 1}: ${cause.message}`, { cause });
    }
  }
  return count;
}

/** `label` is the encoding that a server named. */
export async function decodeText(bytes: Buffer, label?: string): Promise<string> {
  // Plain ASCII is the rule, and the library is slow to load.
  if (isAscii(bytes) && !bytes.includes(0)) return bytes.toString();
  const { decodeBuffer } = await import("encoding-sniffer");
  return decodeBuffer(bytes, { transportLayerEncodingLabel: label, defaultEncoding: "utf-8" });
}

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

async function readBytes(path: string, what: string): Promise<Buffer> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === "ENOENT";
    const problem = isMissing
      ? "does not exist. Check the path."
      : `cannot be read (${messageOf(cause)}). Check its permissions.`;
    throw new UsageError(`The ${what} ${path} ${problem}`, { cause });
  }
}
