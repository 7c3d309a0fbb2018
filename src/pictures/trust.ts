import { LRUCache } from "lru-cache";
import { folderShape } from "../urls/kinds.ts";

const PROOFS_NEEDED = 4;
const CHECK_EVERY = 16;

/** Learns where a site's thumbnails have always shown what they link to, so that they need not be fetched to prove it. */
export class Trust {
  readonly #records = new LRUCache<string, { proofs: number; uses: number }>({
    max: 10_000,
    memoMethod: () => ({ proofs: 0, uses: 0 }),
  });

  holds(thumbnail: string, large: string): boolean {
    const record = this.#recordOf(thumbnail, large);
    return record.proofs >= PROOFS_NEEDED && ++record.uses % CHECK_EVERY !== 0;
  }

  note(thumbnail: string, large: string, wasItsThumbnail: boolean): void {
    this.#recordOf(thumbnail, large).proofs += wasItsThumbnail ? 1 : -Infinity;
  }

  #recordOf(thumbnail: string, large: string): { proofs: number; uses: number } {
    return this.#records.memo(`${folderShape(thumbnail)} ${folderShape(large)}`);
  }
}
