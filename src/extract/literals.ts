import { MAX_LITERALS } from "./limits.ts";

/** An object or array of JSON or JavaScript, with only the values that can tell of pictures. */
export type Literal = {
  readonly key: string;
  readonly isArray: boolean;
  readonly parent: Literal | undefined;
  readonly fields: { readonly key: string; readonly value: string }[];
  readonly children: Literal[];
};

const TOKEN = /["'`{}[\],;]|\/[/*]|([\w$]+)\s{0,8}[:=]\s{0,8}(\d*)|[\w$]+/g;
const OPENS = new Set("{[\"'`");
const MAX_DEPTH = 200;
/** Every item of a list takes its key, and has it read again. */
const LONGEST_KEY = 100;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

/**
 * Reads the strings of JSON or JavaScript, with their keys and nesting. It parses neither: a regular expression or
 * a template can put it out of step for a line, but it never fails and takes linear time.
 */
export function readLiterals(code: string): Literal {
  const root: Literal = { key: "", isArray: true, parent: undefined, fields: [], children: [] };
  const tokens = new RegExp(TOKEN);
  let [current, depth, key] = [root, 0, ""];
  let count = 0;
  for (let match = tokens.exec(code); match && count < MAX_LITERALS; match = tokens.exec(code)) {
    const [token, name, number] = match;
    if (number || OPENS.has(token)) count++;
    if (name !== undefined) {
      key = name.slice(-LONGEST_KEY);
      if (number) current.fields.push({ key, value: number });
    } else if (token === "{" || token === "[") {
      if (++depth > MAX_DEPTH) continue;
      const child = { key: key || current.key, isArray: token === "[", parent: current, fields: [], children: [] };
      current.children.push(child);
      [current, key] = [child, ""];
    } else if (token === "}" || token === "]") {
      if (depth <= MAX_DEPTH) current = current.parent ?? root;
      [depth, key] = [Math.max(0, depth - 1), ""];
    } else if (token === "," || token === ";") {
      key = "";
    } else if (token === "//" || token === "/*") {
      // In minified code these are more often part of a regular expression than the start of a comment.
      if (/\S/.test(code[match.index - 1] ?? " ")) continue;
      const end = code.indexOf(token === "//" ? "\n" : "*/", tokens.lastIndex);
      tokens.lastIndex = end < 0 ? code.length : end;
    } else if (token === '"' || token === "'" || token === "`") {
      const end = endOfString(code, tokens.lastIndex, token);
      const value = unescaped(code.slice(tokens.lastIndex, end));
      const after = /^\s{0,8}:\s{0,8}(\d*)/.exec(code.slice(end + 1, end + 28));
      tokens.lastIndex = end + 1;
      if (!after || value.includes("/")) current.fields.push({ key, value });
      else if (after[1]) current.fields.push({ key: value, value: after[1] });
      else key = value.slice(-LONGEST_KEY);
    }
  }
  return root;
}

function endOfString(code: string, start: number, quote: string): number {
  let at = start;
  while (at < code.length && code[at] !== quote && (code[at] !== "\n" || quote === "`"))
    at += code[at] === "\\" ? 2 : 1;
  return at;
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    /\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gis,
    (_, wide?: string, byte?: string, plain: string = "") => {
      const hex = wide ?? byte;
      return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[plain] ?? plain);
    },
  );
}
