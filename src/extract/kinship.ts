import { splitAddress, splitParameter } from "./address.ts";
import { memoised } from "./memo.ts";
import { RENDERING_PARAMETER, SIGNATURE, SIZE_PARAMETER, SIZE_WORDS } from "./size-words.ts";

/** A URL with what it says about size set apart. Each mark is a text and the long side that it stands for, or 0. */
type Reading = { readonly key: string; readonly marks: readonly Mark[]; readonly extension: string };
type Mark = { readonly text: string; readonly side: number; readonly exact: boolean };

const EXTENSION = /(?:\.(?:jpe?g|jfif|png|gif|webp|avif|heic|heif|tiff?|bmp|jxl)){1,2}$/i;
const MODERN = /\.(?:webp|avif|jxl)$/i;
const DIMENSIONS = /^(?:[swh]?(\d{2,5})x(\d{2,5})?|x(\d{2,5})|(\d{2,5})(?:w|h|px)|[wh](\d{3,4}))$/i;
const GOOGLE_SIZE = /^(?:s(0|\d{3,4})|[wh](\d{2,4}))(?:-h(\d{2,4}))?(?:-[a-z][a-z\d]{0,7}){0,6}$/;
const TRANSFORM = /(?:^|[,:])(?:w|h|width|height|resize:fi(?:t|ll))[-_=:](\d{2,5})(?=$|[,:])/g;
const LAST_WORD = /[-_.@=~]([a-z\d]{1,12})$/i;
const THUMB_PREFIX = /^(?:(thumbs?|thumbnail|tn)[-_.]|(\d{2,4}px)-)(?=.)/i;

/** A bare number is more often a picture's or an album's own, so only these count as sizes. */
const USUAL_SIDES = new Set([
  150, 160, 200, 240, 250, 256, 300, 320, 360, 400, 480, 500, 512, 600, 640, 720, 750, 768, 800, 960, 1000, 1024, 1080,
  1200, 1280, 1440, 1500, 1536, 1600, 1800, 1920, 2048, 2400, 2560, 3000, 3200, 3840, 4096,
]);
const NUMBERED = /^(?:albums?|galler(?:y|ies)|sets?|ids?|posts?|users?|items?|products?|pages?|chapters?|photos?|p)$/i;

/** What an attribute's or key's name suggests beyond what the same word would in a URL. */
const NAME_WORDS = new Map([
  ["lightbox", 2400],
  ["download", 6000],
  ["hi", 2400],
  ["lo", 320],
]);
const UNNAMED_SIDE = 800;

/** The URL without its size words, size numbers, size parameters and extension. Sizes of one picture share it. */
export function kinKey(url: string): string {
  return read(url).key;
}

/** Whether the URLs themselves say that they are sizes, or a format copy, of one picture. */
export function areKin(a: string, b: string): boolean {
  if (a === b) return true;
  const first = read(a);
  const second = read(b);
  if (first.key !== second.key) return false;
  const spelling = ({ marks }: Reading): string => marks.map(({ text }) => text).join("/");
  if (spelling(first) !== spelling(second)) return true;
  // 1.png beside 1.jpg may well be two pictures; 1.webp beside either is a copy.
  return first.extension !== second.extension && (MODERN.test(first.extension) || MODERN.test(second.extension));
}

/** A guess at the long side in pixels, from what the URL says. Good for ranking only: names lie. */
export function sizeHint(url: string): number | undefined {
  const { marks } = read(url);
  const sized = marks.filter(({ side }) => side > 0);
  const numbers = sized.filter(({ exact }) => exact);
  const density = Number(marks.map(({ text }) => /^(?:dpr=)?([1-4])x?$/.exec(text)?.[1]).find(Boolean) ?? 1);
  if (numbers.length > 0) return Math.max(...numbers.map(({ side }) => side)) * density;
  // A size word nearer the end refines one before it, as in /originals/a_thumb.jpg.
  const side = sized.at(-1)?.side ?? (density > 1 ? UNNAMED_SIDE : undefined);
  return side === undefined ? undefined : side * density;
}

/** The same guess from the name of an attribute or JSON key, such as `data-full`, `thumbUrl` or `large_2x`. */
export function sizeHintOfName(name: string): number | undefined {
  const words = name.slice(0, 200).match(/\d+x\d+|\d+(?:x|w|px)(?![a-z])|\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  let density = 1;
  let named: number | undefined;
  let exact: number | undefined;
  for (const word of words.map((each) => each.toLowerCase())) {
    const side = NAME_WORDS.get(word) ?? SIZE_WORDS.get(word);
    if (/^[1-4]x$/.test(word)) density = Number.parseInt(word);
    else if (/^\d/.test(word)) exact = markOf(word)?.side ?? (USUAL_SIDES.has(Number(word)) ? Number(word) : exact);
    // "fullThumb" is still a thumbnail.
    else if (side !== undefined) named = Math.min(side, named ?? side);
  }
  const side = exact ?? named ?? (density > 1 ? UNNAMED_SIDE : undefined);
  return side === undefined ? undefined : side * density;
}

const read = memoised((url): Reading => {
  const address = splitAddress(url);
  if (!address) return { key: url, marks: [], extension: "" };
  const slash = address.path.lastIndexOf("/");
  const folders = readFolders(address.path.slice(0, slash));
  const [kept, marks] = [[...folders.kept], [...folders.marks]];
  const file = address.path.slice(slash + 1);
  const extension = EXTENSION.exec(file)?.[0] ?? "";
  const stem = bareStem(file.slice(0, file.length - extension.length), marks);
  // MediaWiki and others put sizes in a folder that is named for the original.
  if (EXTENSION.test(kept.at(-1) ?? "") && kept.at(-1)?.replace(EXTENSION, "") === stem) kept.pop();

  const parameters = address.query.split("&").filter((parameter) => {
    if (parameter === "") return false;
    const mark = parameterMark(parameter);
    if (mark) marks.push(mark);
    // Each size has its own signature. Without a file name, though, the token may be all that names the picture.
    const signature = extension !== "" && (SIGNATURE.test(parameter) || parameter.startsWith("itok="));
    return !mark && !signature;
  });
  const query = parameters.length > 0 ? `?${parameters.sort().join("&")}` : "";
  return { key: `${address.host.toLowerCase()}${kept.join("/")}/${stem}${query}`, marks, extension };
});

function markOf(text: string): Mark | undefined {
  const named = SIZE_WORDS.get(text.toLowerCase());
  if (named !== undefined) return { text, side: named, exact: false };
  if (/^[1-4]x$/.test(text)) return { text, side: 0, exact: false };
  const side = longest(DIMENSIONS.exec(text)?.slice(1));
  return side >= 16 ? { text, side, exact: true } : undefined;
}

function longest(numbers: readonly (string | undefined)[] = []): number {
  return Math.max(0, ...numbers.map((number) => Number(number ?? 0)));
}

function usualSide(text: string): Mark | undefined {
  return /^[1-9]\d+$/.test(text) && USUAL_SIDES.has(Number(text))
    ? { text, side: Number(text), exact: true }
    : undefined;
}

function googleMark(text: string): Mark | undefined {
  const numbers = GOOGLE_SIZE.exec(text)?.slice(1);
  return numbers && (longest(numbers) > 0 ? { text, side: longest(numbers), exact: true } : markOf("original"));
}

function folderMark(folder: string, parent: string): Mark | undefined {
  const side = longest([...folder.matchAll(TRANSFORM)].map((match) => match[1]));
  if (side > 0) return { text: folder, side, exact: true };
  const bare = NUMBERED.test(parent) ? undefined : usualSide(folder);
  return bare ?? googleMark(folder) ?? markOf(folder.replace(/^[._]/, ""));
}

/** The pictures of a page mostly share their folders. */
const readFolders = memoised((path) => {
  const folders = path.split("/");
  const marks = folders.map((folder, index) => folderMark(folder, folders[index - 1] ?? ""));
  return { kept: folders.filter((_, index) => !marks[index]), marks: marks.filter((mark) => mark !== undefined) };
});

function bareStem(whole: string, marks: Mark[]): string {
  const found: Mark[] = [];
  const alone = whole.length > 1 ? markOf(whole) : undefined;
  if (alone) {
    marks.push(alone);
    return "";
  }
  // Only these words count in front: big-ben.jpg is no size of ben.jpg.
  const prefix = THUMB_PREFIX.exec(whole);
  const front = prefix ? markOf(prefix[1] ?? prefix[2] ?? "") : undefined;
  let stem = prefix && front ? whole.slice(prefix[0].length) : whole;
  if (front) marks.push(front);

  const equals = stem.lastIndexOf("=");
  const google = equals > 0 ? googleMark(stem.slice(equals + 1)) : undefined;
  if (google) {
    found.push(google);
    stem = stem.slice(0, equals);
  }
  for (let last = LAST_WORD.exec(stem); last && last.index > 0 && found.length < 4; last = LAST_WORD.exec(stem)) {
    const [, word = ""] = last;
    const rest = stem.slice(0, last.index);
    // In photo-400.jpg the number is the name. In photo-7-400.jpg it can be a size, but not after a year or a date.
    const numbered = /\d/.test(rest) && !/(?:^|\D)(?:19|20)\d\d(?:[-_]?\d\d){0,2}$/.test(rest);
    const mark =
      word === "scaled"
        ? { text: word, side: 2560, exact: false }
        : (markOf(word) ?? (numbered && found.length === 0 ? usualSide(word) : undefined));
    // A lone letter is a size after a number or an underscore; in letter-m.jpg it is the name.
    if (!mark || (word.length === 1 && !/\d$/.test(rest) && stem[last.index] !== "_")) break;
    found.unshift(mark);
    stem = rest;
  }
  marks.push(...found);
  return stem;
}

function parameterMark(parameter: string): Mark | undefined {
  const [name, value] = splitParameter(parameter);
  const text = parameter;
  const named = markOf(value);
  if (SIZE_PARAMETER.test(name)) {
    const side = longest(value.replaceAll(/%2C/gi, ",").match(/(?<!\d)\d{2,5}(?!\d)/g) ?? []);
    // Short names have other uses: `h` may be a hash and `size` a shoe's.
    const numeric = /^(?:[\d.,x]|%2C|px)*$/i.test(value);
    return named ? { ...named, text } : numeric ? { text, side, exact: true } : undefined;
  }
  if (named && /^(?:name|format|type|s|variant|version|res|quality)$/i.test(name)) return { ...named, text };
  // `q` is also a search, and `crop` may cut another picture from the same sheet.
  const rendering =
    RENDERING_PARAMETER.test(name) &&
    (/^(?:q|thumb|thumbnail)$/i.test(name) ? /^(?:\d{0,3}|true)$/.test(value) : name !== "crop" || !/\d\d/.test(value));
  return rendering ? { text, side: 0, exact: false } : undefined;
}
