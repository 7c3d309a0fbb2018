import { LRUCache } from "lru-cache";
import type { ClaimedPage, NewPage } from "../../collection/types.ts";
import type { Findings } from "../../extract/types.ts";
import type { Refusal } from "../../reasons.ts";
import type { Emit } from "../run.ts";
import { familyOf } from "./families.ts";
import { type News, Novelty } from "./novelty.ts";

/** How much a page is doubted, by what was new on the page of its own family that linked to it. */
const DOUBT: Record<News, number> = { pictures: 0, words: 1, nothing: 2 };
/** Pages with new words are most likely a real site's, though a generator has those too. */
const WORDY_PATIENCE_FACTOR = 20;

/** Counts of doubted pages in a row. */
type Drought = { withoutNews: number; withoutPictures: number; isAnnounced: boolean };

/**
 * Ends families of pages that breed their own kind and yield nothing. A page that is linked from outside its family,
 * or from a page with a new picture, is always read.
 */
export class PageTraps {
  readonly #emit: Emit;
  readonly #novelty = new Novelty();
  readonly #droughts = new LRUCache<string, Drought>({
    max: 10_000,
    memoMethod: () => ({ withoutNews: 0, withoutPictures: 0, isAnnounced: false }),
  });

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  /** Why the page is not worth a request, if it is not. */
  objectionTo({ url, doubt }: ClaimedPage): Refusal | undefined {
    if (doubt === DOUBT.pictures) return undefined;
    const { key, looksLike, patience } = familyOf(url);
    const drought = this.#droughts.memo(key);
    const isBarren = doubt === DOUBT.nothing && drought.withoutNews >= patience;
    if (!isBarren && drought.withoutPictures < patience * WORDY_PATIENCE_FACTOR) return undefined;
    const count = isBarren ? drought.withoutNews : drought.withoutPictures;
    const detail = `it looks like ${looksLike}, and ${count} such pages in a row had no new picture`;
    if (!drought.isAnnounced)
      this.#emit({ event: "note", level: "warn", message: `Left out ${url} and pages like it: ${detail}.` });
    drought.isAnnounced = true;
    return { reason: "trap", detail };
  }

  /** Counts a page that has been read. */
  note(page: ClaimedPage, findings: Findings): News {
    const news = this.#novelty.of(findings);
    const drought = this.#droughts.memo(familyOf(page.url).key);
    const step = Number(page.doubt !== DOUBT.pictures);
    drought.withoutNews = news === "nothing" ? drought.withoutNews + step : 0;
    drought.withoutPictures = news === "pictures" ? 0 : drought.withoutPictures + step;
    return news;
  }

  /** Marks the links that stay in the page's family. */
  withDoubts(page: ClaimedPage, links: readonly NewPage[], news: News): readonly NewPage[] {
    if (news === "pictures" || page.role === "seed" || page.role === "list") return links;
    const { key } = familyOf(page.url);
    return links.map((link) =>
      link.leftOut || familyOf(link.url).key !== key ? link : { ...link, doubt: DOUBT[news] },
    );
  }
}
