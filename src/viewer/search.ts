import type { Database } from "../collection/database.ts";

const MOST_WORDS = 8;
const LONGEST_WORD = 500;
const TEXT = `concat_ws(' ', found ->> 'alt', found ->> 'title', found ->> 'caption', found ->> 'credit',
  files.url, path, pages.url, pages.landing, pages.title)`;

/** The files that have every word in their text, their URL, or the title or URL of their page, in any case. */
export function search(db: Database, text: string): number[] {
  const words = text.normalize().split(/\s+/, MOST_WORDS).filter(Boolean);
  const tests = words.map((word, index) =>
    isAscii(word) ? `${TEXT} like :word${index} escape '\\'` : `${TEXT} glob :word${index}`,
  );
  return db
    .all<{ id: number }>(
      `select files.id from files left join pictures on pictures.id = picture left join pages on pages.id = home
       where ${tests.join(" and ") || "true"}`,
      Object.fromEntries(words.map((word, index) => [`word${index}`, patternOf(word.slice(0, LONGEST_WORD))])),
    )
    .map(({ id }) => id);
}

function isAscii(word: string): boolean {
  return /^\p{ASCII}*$/u.test(word);
}

/** LIKE is the faster, but knows the two cases only of ASCII letters. */
function patternOf(word: string): string {
  if (isAscii(word)) return `%${word.replaceAll(/[%_\\]/g, "\\$&")}%`;
  const inEitherCase = (letter: string): string =>
    `[${[letter, letter.toLowerCase(), letter.toUpperCase()].filter((each) => each.length === letter.length).join("")}]`;
  return `*${word.replaceAll(/[\p{Cased}*?[]/gu, inEitherCase)}*`;
}
