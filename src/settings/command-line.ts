import { BadValue, type Kind } from "./kind.ts";

export const PATH_PLACEHOLDER = "{}";

const SHELL_OPERATOR = /^(?:[|&;<]|\d?>)/;

/** A program and its arguments. Complaints do not repeat it, as an argument may be a password. */
export const commandLine: Kind<string | readonly string[], readonly string[]> = {
  placeholder: "command",
  parse(value) {
    const words: unknown = typeof value === "string" ? split(value) : value;
    if (!isWords(words) || !words[0] || words[0] === PATH_PLACEHOLDER) {
      throw new BadValue('takes a program and its arguments, as in "exiftool -all= {}".');
    }
    // Inside the script of `sh -c`, a file name that a site chose would be run as code.
    if (words.some((word) => word !== PATH_PLACEHOLDER && word.includes(PATH_PLACEHOLDER))) {
      throw new BadValue("takes {} only as a whole argument. To build on the path, name a script of your own.");
    }
    return words;
  },
};

function isWords(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((word) => typeof word === "string" && !word.includes("\0"));
}

/** Quotes group words. A backslash is plain, as paths on Windows are full of them. */
function split(line: string): string[] {
  const word = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (line.replaceAll(word, "").trim() !== "") throw new BadValue("has a quote that is not closed. Close it.");
  return (line.match(word) ?? []).map((each) => {
    const operator = SHELL_OPERATOR.exec(each)?.[0];
    if (operator) throw new BadValue(`uses no shell, so ${operator} would not work. Put the command in a script.`);
    return each.replaceAll(/"([^"]*)"|'([^']*)'/g, "$1$2");
  });
}
