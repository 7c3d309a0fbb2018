import type { Asset } from "./assets.ts";
import type { Control } from "./in-page/protocol.ts";
import type { Visit } from "./types.ts";

/** The app that a tab has loaded. A page with the same document can be reached by the app's own router. */
export type Resident = {
  readonly visit: Pick<Visit, "url" | "document" | "access">;
  readonly scripts: readonly Asset[];
};

const DRY_PAGES = 3;
const FAILED_MOVES = 3;
const MAX_GROUPS = 1000;

/** What one host's pages have shown, that saves work on its others. */
export class Habits {
  /** Paths that hold a request open. */
  readonly held = new Set<string>();
  readonly #dryPreviews = new Map<string, number>();
  #moveCredit = FAILED_MOVES;

  mayMove({ visit: from }: Resident, to: Visit): boolean {
    const isSameApp =
      from.document.body.equals(to.document.body) && new URL(from.url).origin === new URL(to.url).origin;
    return isSameApp && from.access === to.access && this.#moveCredit > 0;
  }

  noteMove(hasWorked: boolean): void {
    this.#moveCredit += hasWorked ? 1 : -1;
  }

  /** Previews whose viewer has never held more than they link to. */
  isFruitless({ group }: Control): boolean {
    return (this.#dryPreviews.get(group) ?? 0) >= DRY_PAGES;
  }

  notePreview({ group }: Control, gained: number): void {
    if (this.#dryPreviews.size >= MAX_GROUPS) return;
    this.#dryPreviews.set(group, gained > 0 ? -Infinity : (this.#dryPreviews.get(group) ?? 0) + 1);
  }
}
