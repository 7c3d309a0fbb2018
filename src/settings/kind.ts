import { oneOf, nearest, quote } from "./wording.ts";

/** A parser's complaint. It reads on from the setting's name, which only the caller knows: "takes …, not …". */
export class BadValue extends Error {
  override name = "BadValue";
}

/** A kind of value: `In` is what library users may pass, `Out` what is stored. Parsing an `Out` gives it back. */
export type Kind<In, Out> = {
  readonly parse: (value: unknown) => Out;
  /** Shown in help, as in `--timeout <time>`. A kind without one is a switch. */
  readonly placeholder?: string;
  readonly repeatable?: boolean;
  /** Whether this value names a file, so that a config file can resolve it against its own folder. */
  readonly isPath?: (value: string) => boolean;
  /** Never set: it only carries the type. */
  readonly input?: In;
};

export function expected(what: string, value: unknown): BadValue {
  return new BadValue(`takes ${what}, not ${quote(value)}.`);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const toggle: Kind<boolean, boolean> = {
  parse(value) {
    if (typeof value === "boolean") return value;
    // YAML 1.2 reads `yes` and `off` as text, but people still write them.
    if (typeof value === "string" && /^(true|yes|on)$/i.test(value)) return true;
    if (typeof value === "string" && /^(false|no|off)$/i.test(value)) return false;
    throw expected("true or false", value);
  },
};

export function text(placeholder: string, check = (value: string) => value): Kind<string, string> {
  return {
    placeholder,
    parse(value) {
      if (typeof value !== "string" || value.trim() === "") throw expected(`a ${placeholder} as text`, value);
      return check(value);
    },
  };
}

export function choice<const Word extends string>(...words: Word[]): Kind<Word, Word> {
  return {
    placeholder: words.join("|"),
    parse(value) {
      const typed = typeof value === "string" ? value.trim().toLowerCase() : "";
      const word = words.find((known) => known === typed);
      if (word !== undefined) return word;
      const guess = nearest(typed, words);
      throw new BadValue(`takes ${oneOf(words)}, not ${quote(value)}.${guess ? ` Did you mean ${guess}?` : ""}`);
    },
  };
}

export function listOf<In, Out>(item: Kind<In, Out>): Kind<In | readonly In[], readonly Out[]> {
  return {
    placeholder: item.placeholder,
    repeatable: true,
    isPath: item.isPath,
    parse: (value) => (Array.isArray(value) ? value : [value]).map((each) => item.parse(each)),
  };
}
