import { mentionsImage, namesImage } from "../urls/kinds.ts";
import { trimmed } from "../urls/resolve.ts";
import { readCss } from "./css.ts";
import { areKin, sizeHintOfName } from "./kinship.ts";
import { MAX_ATTRIBUTES } from "./limits.ts";
import {
  isImageReference,
  isSrcset,
  mentionOf,
  mentionsOfOptions,
  mentionsOfSrcset,
  type Resolve,
} from "./mentions.ts";
import { type ElementRecord, type Mention, ROLE } from "./types.ts";

/** What one element's own attributes say. */
export type Said = {
  /** The picture that it shows or will show, in all its declared versions. */
  readonly same: Mention[];
  /** Other images that it names: a larger version, or something else. */
  readonly named: Mention[];
  /** Further pictures, such as the layers of a background. */
  readonly others: Mention[][];
  /** Values that are JSON, code or markup. */
  readonly code: string[];
};

const PLAIN =
  /^(?:class|id|alt|type|rel|width|height|sizes|loading|decoding|role|target|name|lang|download|d|points|viewbox|xmlns.*|aria-.*|placeholder|accept|action|integrity|as|media|property|itemprop|itemtype|value)$/;
const LAZY = /^(?:data-)?(?:[a-z]+-)?(?:src|lazy(?:-?load)?|original|echo|url|bg|background(?:-image)?)$/;
const OTHER_PICTURE = /hover|over|alt|back(?!ground)|second|next|prev(?!iew)|before|after|error|default/;
/** The word that sets an attribute apart from plain `src` or `srcset`, as in `data-night-src`. */
const QUALIFIER =
  /^(?:data-)?(?!data-|lazy|load|defer|delay|real|actual|true|img-|image-)([a-z]+)-(?:src|srcset|url|bg)$/;
const STUB = /\.(?:gif|svg)(?:$|\?)|^data:|blank|spacer|placeholder|loading|lazy|pixel|transparent|empty|^$/i;
/** Unlike code, a URL has no quote at the start of a word. */
const QUOTED = /["`]|(?<![\p{L}\d])'/u;
const LIST_GAP = /[|;]|,(?=\s|[^\s,/]{0,200}\/)/;
/** Comparing with all would take quadratic time. */
const MAX_COMPARED = 32;
const SHOWS_SRC = new Set(["img", "input", "amp-img"]);

export function readAttributes(record: ElementRecord, resolve: Resolve): Said {
  const { tag, attrs } = record;
  const said: Said = { same: [], named: [], others: [], code: [] };
  const isImage = SHOWS_SRC.has(tag) || tag === "image";
  let count = 0;
  for (const name in attrs) {
    if (++count > MAX_ATTRIBUTES) break;
    const value = PLAIN.test(name) ? "" : trimmed(attrs[name]!);
    if (value === "") continue;
    if (name === "style" || (value.includes("url(") && !/^[{[]/.test(value) && !name.startsWith("on"))) {
      for (const { options } of readCss(name === "style" ? value : `background:${value}`).images) {
        said.others.push(
          mentionsOfOptions(options, resolve).map((m) => ({
            ...m,
            role: options.length > 1 ? m.role : ROLE.src,
            shown: true,
          })),
        );
      }
    } else if (showsPicture(tag, name)) {
      const url = resolve(value);
      if (url) said.same.push({ ...mentionOf(url, ROLE.src), shown: true });
    } else if (name === "href") {
      const url = namesImage(value) || attrs.type?.startsWith("image/") ? resolve(value) : undefined;
      if (url) said.named.push(mentionOf(url, ROLE.link));
      else if (value.startsWith("javascript:")) said.code.push(value);
    } else if (isSrcset(name, value)) {
      const mentions = mentionsOfSrcset(value, resolve);
      if ((isImage || tag === "source") && !mayBeAnother(record, name)) {
        for (const mention of mentions) said.same.push({ ...mention, shown: name === "srcset" });
      } else said.others.push(mentions);
    } else if (!value.startsWith("data:") && (/^[{[]|<img\s/.test(value) || QUOTED.test(value))) {
      said.code.push(value);
    } else {
      readPlainValue(said, name, value, isImage ? record : undefined, resolve);
    }
  }
  return said.same.length > 0 || said.others.length === 0 ? said : { ...said, same: said.others.shift()! };
}

function showsPicture(tag: string, name: string): boolean {
  if (name === "src") return SHOWS_SRC.has(tag);
  return tag === "image" ? name.endsWith("href") : name === "poster" || name === "background";
}

/** Whether an image's attribute may hold another picture than its `src`, such as the back of a shirt. */
function mayBeAnother({ attrs }: ElementRecord, name: string): boolean {
  if (OTHER_PICTURE.test(name)) return true;
  const qualifier = QUALIFIER.exec(name)?.[1];
  if (qualifier === undefined || sizeHintOfName(qualifier) !== undefined) return false;
  // Lazy loaders have prefixes of their own, but then `src` is a stub, and no plainer attribute has the picture.
  return "data-src" in attrs || !STUB.test((attrs.src ?? "").slice(0, 500));
}

function readPlainValue(
  said: Said,
  name: string,
  value: string,
  image: ElementRecord | undefined,
  resolve: Resolve,
): void {
  const list = value.startsWith("data:") ? [] : value.split(LIST_GAP).map(trimmed);
  if (list.length > 1 && list.every(namesImage)) {
    for (const url of list.flatMap((each) => resolve(each) ?? [])) said.others.push([mentionOf(url, ROLE.attribute)]);
    return;
  }
  const isExpected = image !== undefined && LAZY.test(name) && !OTHER_PICTURE.test(name);
  const isLazy = isExpected && !mayBeAnother(image, name);
  // Titles and captions often hold a bare file name, which is no URL.
  if (/title|name|caption|desc|label|content/.test(name) && !value.includes("/")) return;
  const url = isImageReference(name, value, isExpected) ? resolve(value) : undefined;
  if (!url || (name === "src" && !mentionsImage(url))) return;
  (isLazy ? said.same : said.named).push(
    mentionOf(url, ROLE.attribute, isLazy && sizeHintOfName(name) === undefined ? "" : name),
  );
}

/** Moves the named images that are sizes of the shown one, by their URLs, in with it. */
export function sortOut(same: readonly Mention[], named: readonly Mention[]): { same: Mention[]; maybe: Mention[] } {
  const sure = same.length > 0 ? [...same] : named.slice(0, 1);
  const maybe: Mention[] = [];
  for (const mention of named.slice(same.length > 0 ? 0 : 1)) {
    (sure.slice(0, MAX_COMPARED).some(({ url }) => areKin(url, mention.url)) ? sure : maybe).push(mention);
  }
  return { same: sure, maybe };
}
