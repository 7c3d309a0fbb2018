import { all, type Steps } from "../collection/catalog.ts";
import { either } from "../collection/dialects.ts";

const MOST_WORDS = 8;
const LONGEST_WORD = 500;
const TEXT = `concat_ws(' ', found ->> 'alt', found ->> 'title', found ->> 'caption', found ->> 'credit',
  files.url, path, pages.url, pages.landing, pages.title)`;

/** The files that have every word in their text, their URL, or the title or URL of their page, in any case. */
export function* search(text: string): Steps<number[]> {
  const words = text
    .normalize()
    .split(/\s+/, MOST_WORDS)
    .filter(Boolean)
    .map((word) => word.slice(0, LONGEST_WORD));
  const tests = words.map((word, index) =>
    isAscii(word)
      ? `${TEXT} ${either("like", "ilike")} :word${index} escape '\\'`
      : `${TEXT} ${either(`glob '*' || :word${index} || '*'`, `~ :regex${index}`)}`,
  );
  const values = words.flatMap((word, index) => [
    [`word${index}`, patternOf(word)],
    [`regex${index}`, inEitherCase(word.replaceAll(/[!-/:-@[-`{-~]/g, "\\$&"), /\p{Cased}/gu)],
  ]);
  const rows = yield* all<{ id: number }>(
    `select files.id from files left join pictures on pictures.id = picture left join pages on pages.id = home
     where ${tests.join(" and ") || "true"} order by files.id`,
    Object.fromEntries(values) as Record<string, string>,
  );
  return rows.map(({ id }) => id);
}

function isAscii(word: string): boolean {
  return /^\p{ASCII}*$/u.test(word);
}

/** LIKE is the faster, but knows the two cases only of ASCII letters. */
function patternOf(word: string): string {
  if (isAscii(word)) return `%${word.replaceAll(/[%_\\]/g, "\\$&")}%`;
  return inEitherCase(word, /[\p{Cased}*?[]/gu);
}

/** Puts each of `letters` in brackets, with its other case. */
function inEitherCase(word: string, letters: RegExp): string {
  return word.replaceAll(letters, (letter) => {
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()];
    return `[${cases.filter((each) => each.length === letter.length).join("")}]`;
  });
}
