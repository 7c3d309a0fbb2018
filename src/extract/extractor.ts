import { folderShape, mentionsImage } from "../urls/kinds.ts";
import { resolveImageUrl, resolveUrl } from "../urls/resolve.ts";
import { namesRequiredBy, readCss } from "./css.ts";
import { readData } from "./data.ts";
import { furnitureOfName } from "./furniture.ts";
import { parseHtml } from "./html.ts";
import { MAX_ELEMENTS, MAX_LINKS, MAX_SIGHTINGS } from "./limits.ts";
import { MarkupReader, type Sink } from "./markup.ts";
import { mentionOf, mentionsOfOptions } from "./mentions.ts";
import { withProvenance } from "./provenance.ts";
import { pairUp } from "./pairing.ts";
import { type ElementRecord, type Findings, type Link, ROLE, type Sighting, type Source } from "./types.ts";
import { Tiles } from "./tiles.ts";
import { wallOf } from "./walls.ts";

type Styled = { readonly sighting: Sighting; readonly requires: string[][] };
/** What a loaded text holds. It depends on no page, so a site's sheets and scripts are read once. */
export type Digest = {
  styled: Styled[];
  imports: string[];
  code: Sighting[];
  markup: string[];
  meta?: [string, string][];
};

const MAX_EMBEDDING = 3;

/** Gathers all that one page holds, as it arrives, and turns it into findings. It does no I/O. */
export class Extractor {
  /** Linked and imported sheets, for the caller to load. */
  readonly styleSheets = new Set<string>();
  readonly #url: string;
  readonly #encoding: string;
  readonly #shown: Sighting[] = [];
  readonly #inData: Sighting[] = [];
  readonly #inScripts: Sighting[] = [];
  readonly #styled: Styled[] = [];
  readonly #links = new Map<string, Link>();
  readonly #names = new Set<string>();
  readonly #meta = new Map<string, string[]>();
  readonly #imageUrls = new Set<string>();
  readonly #displayed = new Set<string>();
  readonly #tiles = new Tiles();
  readonly #textsRead = new Set<string>();
  readonly #openers = new Map<number, string | undefined>();
  readonly #base: string;
  #embedding = 0;
  #sightings = 0;
  #cutShort: string | undefined;

  constructor(url: string, encoding = "utf-8", baseHref = "") {
    [this.#url, this.#base, this.#encoding] = [url, resolveUrl(baseHref, url) ?? url, encoding];
  }

  /** Grows with each image URL that is new. */
  get imageCount(): number {
    return this.#imageUrls.size;
  }

  /** Grows with each image URL that is new to the elements, even if data had named it. */
  get displayedCount(): number {
    return this.#displayed.size;
  }

  get linkCount(): number {
    return this.#links.size;
  }

  /** Starts a list of element records. Only the live DOM's records can be marked as openers. */
  reader(live = false): MarkupReader {
    return new MarkupReader(this.#sink(live), this.#url, this.#encoding);
  }

  /** A response to a page's own request: JSON, a fragment of HTML, or the like. */
  readResponse(text: string): void {
    this.#embedded(/^\s*</.test(text) ? "markup" : "data", text, this.#base, []);
  }

  readDigest(digest: Digest): void {
    for (const styled of digest.styled) if (this.#hasRoom()) this.#styled.push(styled);
    for (const url of digest.imports) this.styleSheets.add(url);
    for (const sighting of digest.code) this.#inScripts.push(sighting);
  }

  /** An image that the page loaded by script. */
  addImage(url: string): void {
    this.#note({ same: [mentionOf(url, ROLE.src)], maybe: [], furniture: furnitureOfName("", url) }, this.#inData);
  }

  addLink(link: Link): void {
    const known = this.#links.get(link.url);
    if (!known) {
      if (this.#isWithin(this.#links.size, MAX_LINKS, "links")) this.#links.set(link.url, link);
      return;
    }
    this.#links.set(link.url, {
      ...(known.kind === "anchor" && link.kind === "frame" ? link : known),
      wrapsImage: known.wrapsImage || link.wrapsImage,
      pages: known.pages || link.pages,
    });
  }

  /** Notes that a click on these elements of the live DOM opens a picture in the page, or else the page `link`. */
  markOpeners(elements: Iterable<number>, link?: string): void {
    for (const element of elements) this.#openers.set(element, link ?? this.#openers.get(element));
  }

  /** `within` leaves out all that stands in no element. */
  findings(within = false): Findings {
    for (const link of this.#tiles.pair()) this.addLink(link);
    // The images of one rule share its list of names.
    const verdicts = new Map<string[][], boolean>();
    const applies = (requires: string[][]): boolean =>
      requires.some((names) => names.every((name) => this.#names.has(name)) && (!within || names.length > 0));
    const styled = this.#styled
      .filter(({ requires }) => verdicts.getOrInsertComputed(requires, applies))
      .map(({ sighting }) => sighting);
    const isShown = ({ url }: { url: string }): boolean => shownUrls.has(url);
    const shownUrls = new Set(this.#shown.flatMap(({ same }) => same.map(({ url }) => url)));
    // A bundle names the assets of every page of its site, so it counts only where it adds to what this one shows.
    const folders = new Set(
      (this.#inScripts.length > 0 ? this.#shown : []).flatMap(({ same, furniture }) =>
        furniture ? [] : same.map(({ url }) => folderShape(url.slice(0, 512))),
      ),
    );
    const inScripts = this.#inScripts.filter(({ same, maybe }) => {
      const all = [...same, ...maybe];
      return all.length > 1 ? all.some(isShown) || all.some(({ url }) => folders.has(folderShape(url))) : false;
    });
    const inData = within
      ? this.#inData.filter(({ same, maybe }) => same.some(isShown) || maybe.some(isShown))
      : this.#inData;
    const displayedFirst = this.#shown.toSorted((a, b) => Number(a.doubtful === true) - Number(b.doubtful === true));
    const paired = pairUp([...displayedFirst, ...styled, ...inData, ...inScripts], this.#openers);
    const meta = Object.fromEntries(this.#meta);
    const pictures = withProvenance(paired, meta);
    const title = meta.title?.[0] ?? "";
    return {
      title,
      links: [...this.#links.values()],
      pictures,
      meta,
      wall: wallOf(title, this.#names, pictures, this.#links.size),
      cutShort: this.#cutShort,
    };
  }

  #isWithin(count: number, limit: number, what: string): boolean {
    if (count >= limit) this.#cutShort ??= `it has more than ${limit.toLocaleString("en")} ${what}`;
    return count < limit;
  }

  #hasRoom(): boolean {
    return this.#isWithin(this.#sightings + this.#styled.length, MAX_SIGHTINGS, "images");
  }

  #note(sighting: Sighting, list: Sighting[]): void {
    if (!this.#hasRoom()) return;
    list.push(sighting);
    // Each may turn out to be a picture of its own.
    this.#sightings += Math.max(1, sighting.maybe.length);
    for (const { url } of sighting.same) this.#imageUrls.add(url);
    for (const { url } of sighting.maybe) this.#imageUrls.add(url);
  }

  #sink(live: boolean, isGuess = false): Sink {
    return {
      tiles: this.#tiles,
      admits: (element) => this.#isWithin(element, MAX_ELEMENTS, "elements") && this.#hasRoom(),
      sight: (sighting) => {
        // Indexes of other lists would be mistaken for the live DOM's.
        if (!live && sighting.element !== undefined) Object.assign(sighting, { element: -1 });
        if (isGuess) Object.assign(sighting, { doubtful: true });
        if (live) for (const { url } of sighting.same) this.#displayed.add(url);
        this.#note(sighting, this.#shown);
      },
      link: (link) => (isGuess && /[{}$]|%7B/.test(link.url) ? undefined : this.addLink(link)),
      name: (name) => this.#names.add(name),
      meta: (name, content) => this.#meta.getOrInsert(name, []).push(content),
      embedded: (kind, text, base, around) => this.#embedded(kind, text, base, around),
      styleSheet: (url) => this.styleSheets.add(url),
    };
  }

  #embedded(kind: Source["kind"] | "markup", text: string, base: string, around: readonly ElementRecord[]): void {
    if (this.#embedding >= MAX_EMBEDDING || this.#textsRead.has(text)) return;
    this.#textsRead.add(text);
    this.#embedding++;
    if (kind === "markup") {
      const isGuess = around[0]?.tag !== "noscript" && around[0]?.tag !== "iframe";
      new MarkupReader(this.#sink(false, isGuess), base, this.#encoding, around).read(parseHtml(text));
    } else {
      const digest = digestOf({ kind, url: base, text }, base);
      this.readDigest({ ...digest, code: [] });
      for (const [name, content] of digest.meta ?? []) this.#meta.getOrInsert(name, []).push(content);
      for (const sighting of digest.code) this.#note(sighting, this.#inData);
      for (const markup of digest.markup) this.#embedded("markup", markup, base, []);
    }
    this.#embedding--;
  }
}

/** URLs in a sheet are relative to the sheet, and those in code to the page at `pageUrl`. */
export function digestOf({ kind, url, text }: Source, pageUrl: string): Digest {
  if (kind !== "style") {
    if (kind === "script" && !mentionsImage(text.replace(/["'`]/g, "?")))
      return { styled: [], imports: [], code: [], markup: [] };
    const { sightings, markup, meta } = readData(text, (reference) => resolveImageUrl(reference, pageUrl));
    return { styled: [], imports: [], code: sightings, markup, meta };
  }
  const { images, imports } = readCss(text);
  const required = new Map<string, string[][]>();
  const styled = images.flatMap(({ selector, options }) => {
    const same = mentionsOfOptions(options, (reference) => resolveImageUrl(reference, url));
    if (!same[0]) return [];
    const furniture = furnitureOfName(selector, same[0].url) ?? { what: "a texture or ornament", maxArea: 30_000 };
    return {
      sighting: { same, maybe: [], doubtful: true, furniture },
      requires: required.getOrInsertComputed(selector, namesRequiredBy),
    };
  });
  return { styled, imports: imports.flatMap((reference) => resolveUrl(reference, url) ?? []), code: [], markup: [] };
}
