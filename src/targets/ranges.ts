import { UsageError } from "../errors.ts";

/** Over all the targets of a run. */
export const RANGE_LIMIT = 100_000;

const RANGE = /\[(\d+)-(\d+)\]/;

/** How many URLs `text` stands for, worked out without making them. */
export function countRanges(text: string): bigint {
  let total = 1n;
  for (const [range, from = "", to = ""] of text.matchAll(new RegExp(RANGE, "g"))) {
    if (BigInt(from) > BigInt(to)) throw new UsageError(`The range ${range} runs backwards. Write [${to}-${from}].`);
    total *= BigInt(to) - BigInt(from) + 1n;
  }
  return total;
}

/** `a[08-10]` gives a08, a09 and a10. With several ranges, the last turns fastest. */
export function* expandRanges(text: string): Generator<string> {
  const match = RANGE.exec(text);
  if (!match) {
    yield text;
    return;
  }
  const [range, from = "", to = ""] = match;
  const head = text.slice(0, match.index);
  const tails = [...expandRanges(text.slice(match.index + range.length))];
  // Ids in URLs are often too long for a double.
  for (let number = BigInt(from), last = BigInt(to); number <= last; number++) {
    for (const tail of tails) yield head + String(number).padStart(from.length, "0") + tail;
  }
}
