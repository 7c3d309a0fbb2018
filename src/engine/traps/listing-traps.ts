import { LRUCache } from "lru-cache";
import type { NewEntry } from "../../collection/entry-types.ts";

const DIVE_AFTER = 100;
const PATIENCE = 300;

/** Ends trees that list more and more directories, and never a file. */
export class ListingTraps {
  /** By origin, the listings in a row that had directories alone. */
  readonly #droughts = new LRUCache<string, number>({ max: 4096 });

  /** A real tree can be thousands of directories wide above its first file. Going deep tells it from a trap. */
  shouldDive(origin: string): boolean {
    return (this.#droughts.get(origin) ?? 0) >= DIVE_AFTER;
  }

  /** Counts a listing, and leaves its entries out if it is part of a trap. */
  judge(origin: string, entries: NewEntry[]): NewEntry[] {
    if (entries.length === 0) return entries;
    const drought = entries.some(({ kind }) => kind === "file") ? 0 : (this.#droughts.get(origin) ?? 0) + 1;
    this.#droughts.set(origin, drought);
    if (drought <= PATIENCE) return entries;
    const detail = `${PATIENCE} listings in a row had directories and no file`;
    return entries.map((entry) => ({ ...entry, leftOut: entry.leftOut ?? { reason: "trap", detail } }));
  }
}
