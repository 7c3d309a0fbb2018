import { crc32 } from "node:zlib";
import type { Findings } from "../../extract/types.ts";
import { withoutSignature } from "../../urls/kinds.ts";

const MAX_REMEMBERED = 500_000;
/** Parameters that give one picture a new URL on every page. */
const NOISE = /[?&;](?:\w*sess\w*|\w?sid|_|ts?|cb|rand\w*|nocache)=[^&]*/gi;
/** Letters alone, as numbers and ids are what a trap has without end. */
const WORD = /(?<![\p{L}\d])\p{L}+(?![\p{L}\d])/gu;

/** The best that a page had which no earlier one of this run did. */
export type News = "pictures" | "words" | "nothing";

/** Remembers pictures and words by their checksums, so that it holds on to no page's text. */
export class Novelty {
  readonly #seen = new Set<number>();

  /** Pictures count whether or not the filter keeps them. */
  of({ pictures, title, links }: Findings): News {
    const urls = pictures
      .filter(({ furniture }) => furniture === undefined)
      .map(({ sets }) => withoutSignature(sets[0]![0]!.url).replace(NOISE, ""));
    if (this.#learn(urls)) return "pictures";
    const text = [title, ...links.map((link) => link.text)].join(" ");
    return this.#learn(text.toLowerCase().match(WORD) ?? []) ? "words" : "nothing";
  }

  #learn(items: readonly string[]): boolean {
    if (this.#seen.size > MAX_REMEMBERED) this.#seen.clear();
    const before = this.#seen.size;
    // As signed integers, which a set holds without boxing them.
    for (const item of items) this.#seen.add(crc32(item) | 0);
    return this.#seen.size > before;
  }
}
