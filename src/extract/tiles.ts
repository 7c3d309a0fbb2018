import { startOf } from "./roles.ts";
import type { ElementRecord, Link, Mention, Sighting } from "./types.ts";

type Tile = { pictures: Sighting[]; images: Map<string, Mention>; links: Map<string, Link>; isCrowded: boolean };

/** How far above a picture the box may be that also holds its link. */
const REACH = 3;
const CARD = /^(?:figure|li) |card|tile|thumb|item|teaser/;
const MAX_VERSIONS = 3;

const emptyTile = (): Tile => ({ pictures: [], images: new Map(), links: new Map(), isCrowded: false });

/** Pairs a thumbnail with a link that lies beside or over it, in a box that holds no other. */
export class Tiles {
  readonly #tiles = new Map<ElementRecord, Tile>();

  /** Each takes the element and its ancestors, nearest first. */
  addPicture(lineage: readonly ElementRecord[], sighting: Sighting): void {
    for (const tile of this.#around(lineage)) {
      tile.pictures.push(sighting);
      tile.isCrowded =
        new Set(tile.pictures.map(({ same }) => same[0]!.url)).size > MAX_VERSIONS || tile.pictures.length > 24;
    }
  }

  addImageLink(lineage: readonly ElementRecord[], mention: Mention): void {
    for (const tile of this.#around(lineage)) tile.isCrowded = tile.images.set(mention.url, mention).size > 1;
  }

  /** A link that does not cover its box, such as a title, has the thumbnail wait for its page if that is read anyway. */
  addPageLink(lineage: readonly ElementRecord[], link: Link): void {
    const isCard = (box: ElementRecord): boolean => link.wrapsImage || CARD.test(`${box.tag} ${startOf(box, "class")}`);
    for (const { links } of this.#around(lineage, isCard)) {
      if (links.size < 2 && !links.get(link.url)?.wrapsImage) links.set(link.url, link);
    }
  }

  /** Completes the sightings, and returns the links that have turned out to be a thumbnail's. */
  pair(): Link[] {
    const wrapping: Link[] = [];
    for (const { pictures, images, links, isCrowded } of this.#tiles.values()) {
      if (isCrowded) continue;
      const [image] = images.values();
      const [link] = links.size === 1 ? links.values() : [];
      for (const sighting of pictures) {
        const { same, maybe } = sighting;
        if (sighting.link !== undefined || maybe.length > 0) continue;
        if (image && !same.some(({ url }) => url === image.url)) Object.assign(sighting, { maybe: [image] });
        if (image || !link) continue;
        Object.assign(sighting, { link: link.url });
        if (link.wrapsImage) wrapping.push(link);
      }
    }
    this.#tiles.clear();
    return wrapping;
  }

  #around(lineage: readonly ElementRecord[], isWanted = (_: ElementRecord) => true): Tile[] {
    const tiles: Tile[] = [];
    for (const box of lineage.slice(1, REACH + 1)) {
      if (box.tag === "body" || box.tag === "html" || box.tag === "main" || !isWanted(box)) continue;
      const tile = this.#tiles.getOrInsertComputed(box, emptyTile);
      if (!tile.isCrowded) tiles.push(tile);
    }
    return tiles;
  }
}
