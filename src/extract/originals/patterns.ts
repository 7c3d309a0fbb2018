import { joinAddress, splitAddress, splitParameter } from "../address.ts";
import { SIZE_WORDS } from "../size-words.ts";

/** One part of a URL. `place` is `/0`, `/1`… for folders, `stem`, `extension`, or `?name` for a parameter. */
type Field = { readonly place: string; readonly lead: string; readonly text: string };

/** What a thumbnail's field must look like: fixed text, or a variable between two fixed texts. `#` is any number. */
type Shape = [place: string, whole: string] | [place: string, before: string, after: string];
/** A piece of the original: fixed text, or the variable of the shape with this index. */
type Piece = string | number;
type Pattern = [origin: string, folders: number, shapes: Shape[], pieces: Piece[]];

type Core = { readonly source: Field; readonly text: string; readonly from: number; readonly to: number };

const MOST_FIELDS = 32;
const MOST_TOKENS = 96;
const SCRIPT = /^\.(?:php|aspx?|ashx|cgi|pl|jsp|cfm)$/i;
const TOKEN = /%[\da-f]{2}|[a-z]+|\d+|./gis;

/**
 * The rewrite that turns this thumbnail's URL into its original's, as text to store and compare.
 * Sibling pairs give the same text. Undefined when the two share nothing that identifies a picture.
 */
export function patternOf(thumbnail: string, original: string): string | undefined {
  const from = fieldsOf(thumbnail);
  const to = fieldsOf(original);
  if (!from || !to) return undefined;

  const identifying = identifyingFields(from.fields);
  const cores = new Map<Field, Core>();
  const pieces: Piece[] = [to.origin];
  for (const field of to.fields) {
    const core = findCore(field, from.fields, identifying, cores);
    if (core) cores.set(core.source, core);
    pieces.push(field.lead);
    if (!core) pieces.push(field.text);
    else {
      const index = from.fields.indexOf(core.source);
      pieces.push(field.text.slice(0, core.to), index, field.text.slice(core.to + core.text.length));
    }
  }
  if (!identifying.some((field) => cores.has(field))) return undefined;

  const shapes = from.fields.map((field): Shape => {
    const { place, text } = field;
    const core = cores.get(field);
    if (core) return [place, blur(text.slice(0, core.from)), blur(text.slice(core.from + core.text.length))];
    // A signature or cache key that the original does without differs from one sibling to the next.
    return /^(?=.*\d)[\w%-]{16,}$/.test(text) ? [place, "", ""] : [place, blur(text)];
  });
  const pattern = JSON.stringify([from.origin, from.folders, shapes, pieces.filter((piece) => piece !== "")]);
  return applyPattern(pattern, thumbnail) === to.url ? pattern : undefined;
}

/** The original that a pattern from `patternOf` gives for this URL, if the URL has the thumbnail's form. */
export function applyPattern(pattern: string, url: string): string | undefined {
  const address = fieldsOf(url);
  if (!address) return undefined;
  const [origin, folders, shapes, pieces] = JSON.parse(pattern) as Pattern;
  if (address.origin !== origin || address.folders !== folders) return undefined;

  const values: string[] = [];
  for (const [place, before, after] of shapes) {
    const text = address.fields.find((field) => field.place === place)?.text;
    if (text === undefined) return undefined;
    const value = after === undefined ? (blur(text) === before ? "" : undefined) : between(text, before, after);
    if (value === undefined) return undefined;
    values.push(value);
  }
  const result = pieces.map((piece) => (typeof piece === "number" ? values[piece] : piece)).join("");
  return result === address.url ? undefined : result;
}

function fieldsOf(url: string): { url: string; origin: string; folders: number; fields: Field[] } | undefined {
  const address = splitAddress(url);
  if (!address) return undefined;
  const { origin, path, query } = address;
  const folders = path.slice(1).split("/");
  const file = folders.pop() ?? "";
  const extension = /\.[a-z][a-z\d]{1,4}$/i.exec(file)?.[0] ?? "";
  const fields: Field[] = [
    ...folders.map((text, index) => ({ place: `/${index}`, lead: "/", text })),
    { place: "stem", lead: "/", text: file.slice(0, file.length - extension.length) },
    { place: "extension", lead: "", text: extension },
    ...(query === "" ? [] : query.split("&")).map((parameter, index) => {
      const [name, text] = splitParameter(parameter);
      const lead = (index === 0 ? "?" : "&") + parameter.slice(0, parameter.length - text.length);
      return { place: `?${name}`, lead, text };
    }),
  ];
  if (fields.length > MOST_FIELDS) return undefined;
  return { url: joinAddress(origin, path, query), origin, folders: folders.length, fields };
}

/** The fields that may tell one picture from the next: the file's name, or failing that its parameters or folders. */
function identifyingFields(fields: readonly Field[]): Field[] {
  const telling = fields.filter(({ place, text }) => place !== "extension" && wordsOf(text).some(isTelling));
  const extension = fields.find(({ place }) => place === "extension")?.text ?? "";
  const stem = telling.filter(({ place }) => place === "stem");
  const parameters = telling.filter(({ place }) => place.startsWith("?"));
  if (SCRIPT.test(extension)) return parameters;
  const generic = /^(?:image|img|photo|picture|file|default|download)$/i.test(stem[0]?.text ?? "file");
  if (!generic) return extension === "" ? [...stem, ...parameters] : stem;
  const folders = telling.filter(({ place }) => place.startsWith("/"));
  return [...parameters, ...folders.filter((field) => /\d/.test(field.text) || field === folders.at(-1))];
}

/** The thumbnail's field that this field of the original is copied from, whole or in part. */
function findCore(
  field: Field,
  sources: readonly Field[],
  identifying: readonly Field[],
  taken: ReadonlyMap<Field, Core>,
): Core | undefined {
  if (field.text === "") return undefined;
  const kind = (each: Field): string => (each.place.startsWith("/") ? "/" : each.place);
  // Fields of the same kind come first, so that picture 3 of album 3 teaches what picture 4 does.
  const alike = sources.filter((source) => kind(source) === kind(field) && !taken.has(source));
  const equal = alike.find((source) => source.text === field.text);
  if (equal) return { source: equal, text: field.text, from: 0, to: 0 };
  if (field.place === "extension") return undefined;

  for (const source of identifying) {
    const core = sharedRun(source, field.text);
    if (!core) continue;
    // Part of a folder's name or of a parameter is more often a coincidence than a copy.
    if (field.place !== "stem" && source.place !== field.place && core.text !== field.text) continue;
    const earlier = taken.get(source);
    if (!earlier || (earlier.text === core.text && earlier.from === core.from)) return core;
  }
  return undefined;
}

/** The longest run of words and numbers that both texts hold. One with a number beats any without. */
function sharedRun(source: Field, target: string): Core | undefined {
  const ours = source.text.match(TOKEN) ?? [];
  const theirs = target.match(TOKEN) ?? [];
  if (ours.length > MOST_TOKENS || theirs.length > MOST_TOKENS) return undefined;
  let best: Core | undefined;
  let bestScore = 0;
  for (let i = 0; i < ours.length; i++) {
    if (!/^[a-z\d%]/i.test(ours[i] ?? "")) continue;
    for (let j = 0; j < theirs.length; j++) {
      let length = 0;
      while (i + length < ours.length && ours[i + length] === theirs[j + length]) length++;
      while (length > 0 && /^[-_.~]$/.test(ours[i + length - 1] ?? "")) length--;
      if (length === 0) continue;
      const text = ours.slice(i, i + length).join("");
      const score = text.length + (/\d/.test(text) ? 1000 : 0);
      if (score <= bestScore || !wordsOf(text).some(isTelling)) continue;
      bestScore = score;
      best = { source, text, from: ours.slice(0, i).join("").length, to: theirs.slice(0, j).join("").length };
    }
  }
  return best && !namesAnother(best, target) ? best : undefined;
}

/** Whether what is left around the shared run tells two pictures apart, as in photo-1 and photo-2. */
function namesAnother({ source, text, from, to }: Core, target: string): boolean {
  const rest = (whole: string, at: number): string[] =>
    wordsOf(`${whole.slice(0, at)} ${whole.slice(at + text.length)}`).filter(isTelling);
  const ours = rest(source.text, from);
  const theirs = rest(target, to);
  const largest = (words: string[]): number => Math.max(0, ...words.map(Number).filter(Number.isFinite));
  const small = largest(ours);
  const large = largest(theirs);
  if (small > 0 && large > 0) return small < 32 || large < small * 1.25;
  const named = (words: string[]): boolean => words.some((word) => /^[a-z]{3}/i.test(word));
  return !/\d/.test(text) && named(ours) && named(theirs);
}

function wordsOf(text: string): string[] {
  return text.match(/[a-z]+|\d+/gi) ?? [];
}

function isTelling(word: string): boolean {
  return word.length === 1 || !SIZE_WORDS.has(word.toLowerCase());
}

/** Thumbnails of one width differ in height, so their numbers are no part of the pattern. A URL's parts hold no `#`. */
function blur(text: string): string {
  return text.replaceAll(/\d+/g, "#");
}

function between(text: string, before: string, after: string): string | undefined {
  let start = 0;
  for (const character of before.split("")) {
    const from = start;
    if (character === "#") while (isDigit(text[start])) start++;
    else if (text[start] === character) start++;
    if (start === from) return undefined;
  }
  let end = text.length;
  for (const character of after.split("").reverse()) {
    const from = end;
    if (character === "#") while (isDigit(text[end - 1])) end--;
    else if (text[end - 1] === character) end--;
    if (end === from) return undefined;
  }
  return start < end ? text.slice(start, end) : undefined;
}

function isDigit(character: string | undefined): boolean {
  return character !== undefined && character >= "0" && character <= "9";
}
