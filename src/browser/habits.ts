import type { Asset } from "./assets.ts";
import type { Control } from "./in-page/protocol.ts";
import type { Visit } from "./types.ts";

/** The app that a tab has loaded. A page with the same document can be reached by the app's own router. */
export type Resident = {
  readonly visit: Pick<Visit, "url" | "document" | "access">;
  readonly scripts: readonly Asset[];
};

const DRY_PAGES = 3;
/** Of the previews that could be passed over, one of the first few and then one in so many is pressed all the same. */
const FIRST_SPOT_CHECK = 4;
const SPOT_CHECK_EVERY = 16;
const FAILED_MOVES = 3;
const MAX_GROUPS = 1000;
const MAX_HELD = 100;

/** What one host's pages have shown, that saves work on its others. */
export class Habits {
  /** Paths that hold a request open. */
  readonly held = new Set<string>();
  readonly #dryPreviews = new Map<string, number>();
  readonly #passedOver = new Map<string, number>();
  #moveCredit = FAILED_MOVES;

  mayMove({ visit: from }: Resident, to: Visit): boolean {
    const isSameApp =
      from.document.body.equals(to.document.body) && new URL(from.url).origin === new URL(to.url).origin;
    return isSameApp && from.access === to.access && this.#moveCredit > 0;
  }

  noteHeld(path: string): void {
    if (this.held.size < MAX_HELD) this.held.add(path);
  }

  noteMove(hasWorked: boolean): void {
    this.#moveCredit += hasWorked ? 1 : -1;
  }

  /** Whether to leave a preview unpressed, as the viewer of its like has never held more than they link to. */
  passesOver({ group }: Control): boolean {
    if ((this.#dryPreviews.get(group) ?? 0) < DRY_PAGES) return false;
    const count = (this.#passedOver.get(group) ?? 0) + 1;
    this.#passedOver.set(group, count);
    return count % SPOT_CHECK_EVERY !== FIRST_SPOT_CHECK;
  }

  /** True when this shows that it was wrong to pass over its like. */
  notePreview({ group }: Control, gained: number): boolean {
    if (this.#dryPreviews.size >= MAX_GROUPS && !this.#dryPreviews.has(group)) return false;
    this.#dryPreviews.set(group, gained > 0 ? -Infinity : (this.#dryPreviews.get(group) ?? 0) + 1);
    return gained > 0 && this.#passedOver.has(group);
  }
}
