import { readFile } from "node:fs/promises";
import { messageOf, UsageError } from "../errors.ts";

/** The YAML in `path`, with every scalar as text: a setting's own parser knows better than YAML what 010 or 1e3 is. */
export async function readConfigFile(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    const problem = cause.code === "ENOENT" ? "does not exist" : `cannot be read (${messageOf(cause)})`;
    throw new UsageError(`The config file ${path} ${problem}. Check the path given to --config.`, { cause });
  });
  const [{ LineCounter, parseDocument }, { decodeBuffer }] = await Promise.all([
    import("yaml"),
    import("encoding-sniffer"),
  ]);

  const lineCounter = new LineCounter();
  // A pretty error quotes its line, which may hold a secret.
  const document = parseDocument(decodeBuffer(bytes, { defaultEncoding: "utf-8" }).replaceAll(/\r\n?/g, "\n"), {
    schema: "failsafe",
    customTags: ["null"],
    prettyErrors: false,
    lineCounter,
  });
  const [error] = document.errors;
  if (error) {
    const [problem] = error.message.split(/: |; /);
    const remedy = REMEDIES[error.code] ?? "Check the indentation, and put 'single quotes' around unusual values.";
    throw new UsageError(`${path}, line ${lineCounter.linePos(error.pos[0]).line}: ${problem}. ${remedy}`);
  }
  try {
    return document.toJS();
  } catch {
    throw new UsageError(`${path}: a value that starts with * is no known YAML alias. Put 'single quotes' around it.`);
  }
}

const REMEDIES: Readonly<Record<string, string>> = {
  BAD_DQ_ESCAPE: "Put 'single quotes' around a value with a backslash.",
  DUPLICATE_KEY: "Give each setting once, with several values as a list.",
  MULTIPLE_DOCS: "Remove the line of dashes.",
  TAB_AS_INDENT: "Indent with spaces.",
};
