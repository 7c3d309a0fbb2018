import { homedir } from "node:os";
import { resolve } from "node:path";
import { messageOf } from "../errors.ts";
import { parseProxy } from "../net/proxies/parse.ts";
import { BadValue, expected, isMapping, text, type Kind } from "./kind.ts";
import { compilePattern } from "./patterns.ts";
import { quote } from "./wording.ts";

/** No shell expands the `~` in a config file, or in `--dir=~/pictures`. */
export function absolutePath(path: string, from = process.cwd()): string {
  return resolve(
    from,
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  );
}

export function path(placeholder: string, isPath = (_value: string) => true): Kind<string, string> {
  const kind = text(placeholder, (value) => {
    if (/\p{Cc}/u.test(value)) throw expected("a path without control characters", value);
    return isPath(value) ? absolutePath(value) : value;
  });
  return { ...kind, isPath };
}

/** A bare name is left for a search of PATH. */
export const program = path("program", (value) => /[/\\]/.test(value));

export const pattern = text("regex", (value) => {
  try {
    compilePattern(value);
    return value;
  } catch (cause) {
    const problem = messageOf(cause).replace(/^error parsing regexp: |: `.*$/gs, "");
    const remedy = value.startsWith("*")
      ? "It is a regular expression, not a glob: write .* for *."
      : "Use RE2 syntax, which has no lookahead or backreferences.";
    throw new BadValue(`${quote(value)} is not a valid pattern: ${problem}. ${remedy}`, { cause });
  }
});

export const proxy = text("url", (value) => {
  parseProxy(value);
  return value.trim();
});

const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;

export const userAgent = text("text", (value) => {
  if (!HEADER_VALUE.test(value)) throw expected("one line of Latin-1 text", value);
  return value.trim();
});

const SET_BY_HTTP = /^(host|connection|content-length|transfer-encoding|upgrade|keep-alive|expect)$/i;

/** Headers carry secrets, so no complaint repeats the value. */
const header: Kind<string, string> = {
  placeholder: "header",
  parse(value) {
    const [, name, content] = (typeof value === "string" && /^\s*([\w!#$%&'*+.^`|~-]+):(.*)$/s.exec(value)) || [];
    // With no value, the quotes were forgotten, and the secret would be taken for a target.
    if (name === undefined || !content?.trim()) throw new BadValue('takes "Name: value", in quotes.');
    if (!HEADER_VALUE.test(content.trim())) throw new BadValue(`${name} must be one line of Latin-1 text.`);
    if (SET_BY_HTTP.test(name))
      throw new BadValue(`cannot set ${name}, which belongs to the connection. Leave it out.`);
    return `${name}: ${content.trim()}`;
  },
};

type Headers = string | Readonly<Record<string, string>>;

/** Also takes names with values, which is what YAML makes of a header without quotes. */
export const headers: Kind<Headers | readonly Headers[], readonly string[]> = {
  placeholder: "header",
  repeatable: true,
  parse: (value) =>
    [value]
      .flat()
      .flatMap((each) => (isMapping(each) ? Object.entries(each).map(headerLine) : [each]))
      .map((line) => header.parse(line)),
};

function headerLine([name, content]: [string, unknown]): string {
  return `${name}: ${typeof content === "string" ? content : ""}`;
}
