import { furnitureOfName } from "./furniture.ts";
import { areKin, sizeHintOfName } from "./kinship.ts";
import { MAX_SIGHTINGS } from "./limits.ts";
import { type Literal, readLiterals } from "./literals.ts";
import { isImageReference, isSrcset, mentionOf, mentionsOfSrcset, type Resolve } from "./mentions.ts";
import { type Mention, ROLE, type Sighting } from "./types.ts";

export type DataFindings = {
  readonly sightings: Sighting[];
  readonly markup: string[];
  readonly meta: [string, string][];
};

/** The members of one `srcset` share a `list`. */
type Keyed = Mention & { readonly key: string; readonly list?: object };

const PLAIN_KEY =
  /^(?:url|uri|src|source|source_?url|content_?url|file|path|href|image|img|photo|image_?url|download\w*)$/i;
const VERSIONS_KEY =
  /sizes|formats|renditions|variants|versions|resolutions|derivatives|sources|^urls$|^src$|thumbnails/i;
const PERSON_KEY = /^(?:user|author|owner|member|creator|uploader|profile|publisher)s?$/i;
const MAX_NESTED_TEXT = 3;
/** More URLs than this are a list of pictures, and not the sizes of one. */
const MAX_SIZES = 24;

/** The pictures that JSON or a script names, with the sizes of one item together, and the HTML in its strings. */
export function readData(code: string, resolve: Resolve): DataFindings {
  const found: DataFindings = { sightings: [], markup: [], meta: [] };

  const read = (text: string, nesting: number): void => {
    const root = readLiterals(text);
    emit(root, collect(root, nesting));
  };

  /** Emits the items below `literal`, and returns the URLs that may be sizes of an item further up. */
  const collect = (literal: Literal, nesting: number): Keyed[] => {
    const width = Number(fieldOf(literal, /^(?:w|width)$/i)) || undefined;
    const own: Keyed[] = [];
    const type = fieldOf(literal, /^@type$/) ?? "";
    const isImageObject = type === "ImageObject";
    if (/Article|Posting|Page|Gallery/.test(type)) {
      found.meta.push(
        ...Object.entries(provenanceOf(literal)).filter((entry): entry is [string, string] => entry[1] !== undefined),
      );
    }
    for (const field of literal.fields) {
      const { key: ownKey, value } = field;
      if (value.length < 5 || found.sightings.length + own.length > MAX_SIGHTINGS) continue;
      const key = ownKey === "" || PLAIN_KEY.test(ownKey) ? `${literal.key} ${ownKey}`.trim() : ownKey;
      if (/<(?:img|a|div|figure|picture|li)\s/i.test(value)) found.markup.push(value);
      else if (/[{[]\s*["{[]/.test(value) && nesting < MAX_NESTED_TEXT) read(value, nesting + 1);
      else if (isSrcset(ownKey, value)) {
        for (const mention of mentionsOfSrcset(value, resolve)) own.push({ ...mention, key, list: field });
      } else if (isImageReference(key, value, isImageObject && ownKey.startsWith("content"))) {
        const url = resolve(value);
        if (url) own.push({ ...mentionOf(url, ROLE.attribute, key), key });
      }
    }
    if (own.length === 1 && width) own[0] = { ...own[0]!, size: width, stated: true };
    for (const child of literal.children) {
      const below = collect(child, nesting);
      if (below.length <= MAX_SIZES && belongsToParent(child, below, own)) own.push(...below);
      else emit(child, below);
    }
    return own;
  };

  const emit = (literal: Literal, mentions: readonly Keyed[]): void => {
    if (mentions.length === 0) return;
    const described = {
      alt: fieldOf(literal, /^alt(?:_?text)?$/i),
      title: fieldOf(literal, /^(?:title|name)$/i),
      caption: fieldOf(literal, /^(?:caption|description)$/i),
      ...provenanceOf(literal),
    };
    for (const group of versionsAmong(mentions, literal)) {
      const first = group[0]!;
      const isSame = (other: Keyed): boolean =>
        (other.list !== undefined && other.list === first.list) || areKin(first.url, other.url);
      found.sightings.push({
        same: group.filter(isSame),
        maybe: group.filter((other) => !isSame(other)),
        doubtful: true,
        furniture: furnitureOfName(`${literal.key.replace(PERSON_KEY, "avatar")} ${first.key}`, first.url),
        ...described,
      });
    }
  };

  read(code, 0);
  return found;
}

function versionsAmong(mentions: readonly Keyed[], literal: Literal): Keyed[][] {
  if (mentions.length > MAX_SIZES) return [...Map.groupBy(mentions, (mention) => mention.list ?? mention).values()];
  const groups: Keyed[][] = [];
  for (const mention of mentions) {
    const group = groups.find(([first]) => areVersions(first!, mention, literal));
    if (group) group.push(mention);
    else groups.push([mention]);
  }
  return groups;
}

function fieldOf(literal: Literal, key: RegExp): string | undefined {
  return literal.isArray ? undefined : literal.fields.find((field) => key.test(field.key))?.value;
}

function provenanceOf(literal: Literal): Pick<Sighting, "licence" | "credit" | "date"> {
  const maker = literal.children.find(({ key }) => /^(?:author|creator|copyrightHolder)$/.test(key));
  return {
    licence: fieldOf(literal, /^licen[cs]e(?:_?url)?$/i),
    credit:
      fieldOf(literal, /^(?:credit(?:Text)?|copyright(?:Notice)?|photographer|author|creator)$/i) ??
      (maker && fieldOf(maker, /^name$/)),
    date: fieldOf(
      literal,
      /^(?:date(?:_?(?:created|taken|published))?|upload_?date|(?:taken|published|created)_?at)$/i,
    ),
  };
}

function belongsToParent(child: Literal, below: readonly Keyed[], own: readonly Keyed[]): boolean {
  const first = below[0];
  if (!first) return true;
  if (own[0] && areKin(own[0].url, first.url)) return true;
  if (child.parent?.isArray) return VERSIONS_KEY.test(child.key) && below.length === 1;
  // A list of one URL is a version with its measures, as in thumb: ["a.jpg", [150, 100]].
  if (child.isArray && below.length > 1) return VERSIONS_KEY.test(child.key);
  return VERSIONS_KEY.test(child.key) || sizeHintOfName(child.key) !== undefined || PLAIN_KEY.test(child.key);
}

function areVersions(a: Keyed, b: Keyed, literal: Literal): boolean {
  if (a.url === b.url) return true;
  if (a.list && b.list) return a.list === b.list;
  // A plain list may well hold slide-100.jpg and slide-200.jpg.
  if (a.key === b.key && !(a.stated && b.stated)) return false;
  if (areKin(a.url, b.url)) return true;
  const namesSize = ({ key }: Keyed): boolean => sizeHintOfName(key) !== undefined;
  const isVersion = (m: Keyed): boolean => namesSize(m) || PLAIN_KEY.test(m.key.split(" ").at(-1)!);
  const isFurniture = ({ key, url }: Keyed): boolean => furnitureOfName(key, url) !== undefined;
  if (literal.isArray || a.key === b.key || isFurniture(a) !== isFurniture(b)) return false;
  return (namesSize(a) || namesSize(b)) && isVersion(a) && isVersion(b);
}
