import { UsageError } from "../../errors.ts";
import { isHttp } from "../urls.ts";

/** Both end in a slash. `mirror` may hold credentials. */
export type Mirror = { readonly mirror: string; readonly source: string };

/** Reads "B mirrors A". */
export function parseMirror(text: string): Mirror {
  const words = text.trim().split(/\s+/);
  const [mirror, source] = [words[0], words[2]].map((word) => URL.parse(word ?? ""));
  if (words.length !== 3 || words[1] !== "mirrors" || !mirror || !source || !isHttp(mirror) || !isHttp(source)) {
    throw new UsageError('A mirror is written like "https://copy.example/data/ mirrors https://example.com/data/".');
  }
  source.username = source.password = "";
  return { mirror: asFolder(mirror), source: asFolder(source) };
}

function asFolder(url: URL): string {
  url.search = url.hash = "";
  return url.href.replace(/\/?$/, "/");
}
