import { memoised } from "./memo.ts";
import type { ElementRecord } from "./types.ts";

/** A box is asked about for each thing in it, so only the start of its attributes is read. */
const LONGEST_NAMES = 500;

/** Classes that tell of a post's subject, a box's state or its colours, as in `tag-logo`, `no-ads` and `bg-brand`. */
const INCIDENTAL =
  /^(?:has|with|without|no|tag|category|(?:\w+_)(?:cat|tag|brand|category)|bg|text|border|ring|fill|shadow)[-_]|:/;
const HASH = /(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]{0,8}\d)[\da-f]{6,})(?![a-z\d])/gi;

/** `ad` and other short words turn up by chance in generated names. */
export function withoutHashes(text: string): string {
  return text.replace(HASH, "");
}

const telling = memoised((names) =>
  withoutHashes(
    names
      .split(/\s+/)
      .filter((name) => !INCIDENTAL.test(name))
      .join(" "),
  ),
);

/** The classes and id that say what an element is. */
export function roleOf({ attrs }: ElementRecord): string {
  const classes = attrs.class ? telling(attrs.class.slice(0, LONGEST_NAMES)) : "";
  return attrs.id ? `${classes} ${withoutHashes(attrs.id.slice(0, LONGEST_NAMES))}` : classes;
}

export function startOf({ attrs }: ElementRecord, attribute: string): string {
  return attrs[attribute]?.slice(0, LONGEST_NAMES) ?? "";
}
