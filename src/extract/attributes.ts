import { mentionsImage, namesImage } from "../urls/kinds.ts";
import { trimmed } from "../urls/resolve.ts";
import { readCss } from "./css.ts";
import { areKin, sizeHintOfName } from "./kinship.ts";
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
const SHOWS_SRC = new Set(["img", "input", "amp-img"]);

export function readAttributes({ tag, attrs }: ElementRecord, resolve: Resolve): Said {
  const said: Said = { same: [], named: [], others: [], code: [] };
  const isImage = SHOWS_SRC.has(tag) || tag === "image";
  for (const name in attrs) {
    const value = trimmed(attrs[name]!);
    if (value === "" || PLAIN.test(name)) continue;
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
      if (isImage || tag === "source") said.same.push(...mentions.map((m) => ({ ...m, shown: name === "srcset" })));
      else said.others.push(mentions);
    } else if (!value.startsWith("data:") && (/^[{[]|<img\s/.test(value) || /["'`]/.test(value))) {
      said.code.push(value);
    } else {
      readPlainValue(said, name, value, isImage, resolve);
    }
  }
  if (said.same.length === 0) said.same.push(...(said.others.shift() ?? []));
  return said;
}

function showsPicture(tag: string, name: string): boolean {
  if (name === "src") return SHOWS_SRC.has(tag);
  return tag === "image" ? name.endsWith("href") : name === "poster" || name === "background";
}

function readPlainValue(said: Said, name: string, value: string, isImage: boolean, resolve: Resolve): void {
  const list = value.split(/\s*[|;]\s*|,\s*(?=\S*\/)|,\s+/);
  if (list.length > 1 && list.every(namesImage) && !value.startsWith("data:")) {
    said.others.push(...list.flatMap((each) => resolve(each) ?? []).map((url) => [mentionOf(url, ROLE.attribute)]));
    return;
  }
  const isLazy = isImage && LAZY.test(name) && !OTHER_PICTURE.test(name);
  // Titles and captions often hold a bare file name, which is no URL.
  if (/title|name|caption|desc|label|content/.test(name) && !value.includes("/")) return;
  const url = isImageReference(name, value, isLazy) ? resolve(value) : undefined;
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
    (sure.some(({ url }) => url === mention.url || areKin(url, mention.url)) ? sure : maybe).push(mention);
  }
  return { same: sure, maybe };
}
