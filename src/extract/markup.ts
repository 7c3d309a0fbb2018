import { namesImage, namesOtherFile } from "../urls/kinds.ts";
import { withoutAnchor } from "../urls/page-key.ts";
import { resolveImageUrl, resolveUrl } from "../urls/resolve.ts";
import { readAttributes, sortOut } from "./attributes.ts";
import {
  furnitureOfCard,
  furnitureOfElement,
  furnitureOfName,
  isAdvertBox,
  mayLeadToPicture,
  SITE_ICON,
} from "./furniture.ts";
import { isPagination, targetOf } from "./links.ts";
import { mentionOf, mentionsOfSrcset } from "./mentions.ts";
import { SizeMenus } from "./size-menus.ts";
import { isHolder, Statements } from "./statements.ts";
import type { Tiles } from "./tiles.ts";
import { type ElementRecord, type Link, type Mention, ROLE, type Sighting, type Source } from "./types.ts";

/** Where a reader of markup puts what it finds. */
export type Sink = {
  readonly tiles: Tiles;
  /** Whether to go on to the element with this index. */
  admits(element: number): boolean;
  sight(sighting: Sighting): void;
  link(link: Link): void;
  /** A class or id, as a selector writes it. */
  name(name: string): void;
  meta(name: string, content: string): void;
  embedded(kind: Source["kind"] | "markup", text: string, base: string, around: readonly ElementRecord[]): void;
  styleSheet(url: string): void;
};

const MAIN_IMAGE = /^(?:og:image(?::(?:secure_)?url)?|twitter:image(?::src)?|image|contenturl)$/;
/** How far above a thumbnail its link or its larger version may stand. */
const REACH = 6;
const MAX_LINEAGE = 24;
const LONGEST_TITLE = 4000;
/** Each picture in a box takes up what the box offers, so without these the work would be quadratic. */
const MAX_OFFERED = 8;
const MAX_SHARED_SOURCES = 64;

/** Reads one growing list of element records. */
export class MarkupReader {
  readonly #elements: ElementRecord[] = [];
  /** What an element offers as the larger version of a picture inside it. */
  readonly #offers = new Map<ElementRecord, Mention[]>();
  readonly #links = new Map<ElementRecord, Link>();
  readonly #sources = new Map<ElementRecord, Mention[]>();
  readonly #statements = new Statements();
  readonly #menus: SizeMenus;
  readonly #sink: Sink;
  readonly #pageUrl: string;
  readonly #encoding: string;
  readonly #around: readonly ElementRecord[];
  #base: string;
  #hasBase = false;

  /** `around` are the ancestors of markup that stood inside another element. */
  constructor(sink: Sink, url: string, encoding: string, around: readonly ElementRecord[] = []) {
    [this.#sink, this.#pageUrl, this.#base, this.#encoding, this.#around] = [sink, url, url, encoding, around];
    this.#menus = new SizeMenus(url);
  }

  /** A script may change the page's address, and relative URLs follow it. */
  moveTo(url: string): void {
    if (!this.#hasBase) this.#base = url;
  }

  /** With `ignore`, the records only keep their places, as parents of later ones. */
  read(records: readonly ElementRecord[], ignore = false): void {
    const base = records.find(({ tag, attrs }) => tag === "base" && attrs.href)?.attrs.href;
    if (base && !this.#hasBase) [this.#base, this.#hasBase] = [resolveUrl(base, this.#base) ?? this.#base, true];
    for (const record of records) {
      const index = this.#elements.push(record) - 1;
      if (!ignore && this.#sink.admits(index)) this.#readElement(record, index);
    }
  }

  readonly #resolve = (reference: string): string | undefined => resolveImageUrl(reference, this.#base, this.#encoding);

  #lineage(record: ElementRecord): ElementRecord[] {
    const lineage = [];
    for (
      let each: ElementRecord | undefined = record;
      each && lineage.length < MAX_LINEAGE;
      each = this.#elements[each.parent]
    ) {
      lineage.push(each);
    }
    return this.#around.length > 0 ? lineage.concat(this.#around) : lineage;
  }

  #readElement(record: ElementRecord, index: number): void {
    const { tag, attrs, text } = record;
    if (attrs.id) this.#sink.name(`#${attrs.id}`);
    if (attrs.class) for (const name of attrs.class.split(/\s+/)) this.#sink.name(`.${name}`);
    const href =
      tag === "a" && text && attrs.href && /\d|original|full|large|medium|small/i.test(text)
        ? this.#resolve(attrs.href)
        : undefined;
    if (href && this.#menus.add(href, text!, (sighting) => this.#sink.sight(sighting))) return;
    this.#readLink(record);
    if (tag === "meta" || tag === "link") return this.#readHead(record);
    if (tag === "script" || tag === "style" || tag === "noscript") {
      const isTemplate = tag === "noscript" || /html|template/.test(attrs.type ?? "");
      const kind = isTemplate ? "markup" : tag === "style" ? "style" : "data";
      if (text) this.#sink.embedded(kind, text, this.#base, this.#lineage(record));
      return;
    }
    if (tag === "title" && text) this.#sink.meta("title", text.trim());
    if (tag === "a" && attrs.href && /\blicense\b/.test(attrs.rel ?? ""))
      this.#state(record, "licence", resolveUrl(attrs.href, this.#base));
    if (tag === "time") this.#state(record, "date", attrs.datetime);
    if (tag === "input" && attrs.type === "password") this.#sink.name("input:password");
    if (tag === "figcaption") this.#state(record, "caption", text?.trim());
    if (attrs.srcdoc) this.#sink.embedded("markup", attrs.srcdoc, this.#base, this.#lineage(record));
    this.#readPictures(record, index);
  }

  /** What a figure or an article states holds for its own pictures, and anything else for the page's. */
  #state(record: ElementRecord, name: "caption" | "licence" | "date", value: string | undefined): void {
    if (!value) return;
    const holder = this.#lineage(record).find(isHolder);
    if (holder && (name !== "caption" || holder.tag === "figure")) this.#statements.state(holder, name, value);
    else if (name !== "caption") this.#sink.meta(name, value);
  }

  #readLink(record: ElementRecord): void {
    const target = targetOf(record);
    const url = target && resolveUrl(target.reference, this.#base, this.#encoding);
    if (!url || /^#(?![/!].)/.test(target.reference) || namesImage(url) || namesOtherFile(url)) return;
    const lineage = this.#lineage(record);
    const link = {
      url: withoutAnchor(url),
      kind: target.kind,
      text: (record.text?.trim() || record.attrs.title) ?? "",
      wrapsImage: false,
      pages: target.kind === "anchor" && isPagination(lineage),
      advert: lineage.slice(0, 3).some((each) => each.tag !== "body" && each.tag !== "html" && isAdvertBox(each)),
    };
    if (link.kind === "anchor") this.#links.set(record, link);
    const coversItsBox = record.tag === "a" && /stretch|overlay|cover|inset-0/.test(record.attrs.class ?? "");
    if (record.tag === "a" && !link.advert)
      this.#sink.tiles.addPageLink(lineage, { ...link, wrapsImage: coversItsBox });
    this.#sink.link(link);
  }

  #readHead({ tag, attrs }: ElementRecord): void {
    const name = (attrs.property ?? attrs.name ?? attrs.itemprop ?? attrs.rel ?? "").toLowerCase();
    const value = attrs.content ?? attrs.href;
    if (value === undefined) return;
    if (tag === "meta" || name === "license") this.#sink.meta(name, value);
    const url = this.#resolve(value);
    if (!url) return;
    const sighting = { same: [mentionOf(url, ROLE.src)], maybe: [], doubtful: true };
    if (/\bstylesheet\b/.test(name)) this.#sink.styleSheet(url);
    else if (/icon|tileimage|startup-image/.test(name)) this.#sink.sight({ ...sighting, furniture: SITE_ICON });
    else if (MAIN_IMAGE.test(name) || name === "image_src") {
      this.#sink.sight({ ...sighting, main: true, furniture: furnitureOfCard(url) });
    } else if (attrs.as === "image") {
      const same = sighting.same.concat(mentionsOfSrcset(attrs.imagesrcset ?? "", this.#resolve));
      this.#sink.sight({ ...sighting, same, furniture: furnitureOfName("", url) });
    }
  }

  #readPictures(record: ElementRecord, element: number): void {
    const said = readAttributes(record, this.#resolve);
    for (const code of said.code) {
      this.#sink.embedded(/^\s*</.test(code) ? "markup" : "data", code, this.#base, []);
    }
    const parent = this.#elements[record.parent];
    const sources = parent?.tag === "picture" ? this.#sources.getOrInsert(parent, []) : [];
    if (record.tag === "source") {
      for (const mention of [...said.same, ...said.named]) sources.push(mention);
      return;
    }
    const own = record.tag === "img" ? [...said.same, ...sources] : said.same;
    if (record.tag === "img" && sources.length > MAX_SHARED_SOURCES) sources.length = 0;
    if (own.length === 0 && said.named.length === 0 && record.tag !== "img") return;
    this.#offers.set(record, [...said.named, ...said.same.filter(({ shown }) => !shown)].slice(0, MAX_OFFERED));

    const lineage = this.#lineage(record);
    const near = lineage.slice(0, REACH);
    const above = own.length > 0 ? near.slice(1).flatMap((each) => this.#offers.get(each) ?? []) : [];
    const link = near.map((each) => this.#links.get(each)).find(Boolean);
    const { alt, title, referrerpolicy: referrerPolicy } = record.attrs;
    const pictures = [sortOut(own, [...said.named, ...above]), ...said.others.map((same) => ({ same, maybe: [] }))];
    for (const { same, maybe } of pictures) {
      if (!this.#sink.admits(element)) return;
      if (!same[0]) continue;
      // A lazy image's `src` may be the site's logo or a spinner, which says nothing of the picture.
      const { url } = same.findLast(({ role }) => role !== ROLE.src) ?? same.at(-1)!;
      const furniture = furnitureOfElement(lineage, url, link?.url, this.#pageUrl);
      const isThumbnail =
        link &&
        own.length > 0 &&
        (!furniture?.maxArea || mayLeadToPicture(furniture, lineage, link.url, this.#pageUrl));
      if (isThumbnail) this.#sink.link({ ...link, wrapsImage: true });
      const sighting: Sighting = {
        same,
        maybe,
        furniture,
        link: isThumbnail ? link.url : undefined,
        alt: alt?.trim(),
        title: (title ?? near[1]?.attrs.title)?.slice(0, LONGEST_TITLE).trim(),
        referrerPolicy,
        // An image that a script only preloads stands nowhere, and so says nothing of what it is.
        element: lineage.length > 1 ? element : undefined,
      };
      this.#statements.addPicture(lineage, sighting);
      if (own.length === 0 && (record.tag === "a" || record.tag === "button"))
        this.#sink.tiles.addImageLink(lineage, same[0]);
      else if (!furniture?.maxArea) this.#sink.tiles.addPicture(lineage, sighting);
      if (own.length > 0 && !furniture?.maxArea) this.#menus.follow(sighting);
      this.#sink.sight(sighting);
    }
  }
}
