import { Overtaken } from "../collection/overtaken.ts";
import type {
  ClaimedPicture,
  Frontier,
  NewPage,
  PictureResult,
  StoredFile,
  Verdict,
  Woken,
} from "../collection/types.ts";
import type { Access } from "../net/types.ts";
import { withoutSignature } from "../urls/kinds.ts";
import { Attempt, type Workshop } from "./attempt.ts";
import { Chooser } from "./chooser.ts";
import type { Keeper } from "./keeper.ts";
import type { Choice, Loser } from "./set-chooser.ts";
import { isPassing, lesserThan, type Miss } from "./types.ts";

/** What came of a picture. It is put off when it has no `result`. */
export type Collected = {
  readonly woken: readonly Woken[];
  readonly result?: PictureResult;
  /** The URL that the result's refusal is about. */
  readonly url?: string;
  /** The file that already stood for it. */
  readonly duplicateOf?: StoredFile;
};

/** Takes one picture from the queue to the collection. */
export class Collector {
  readonly #workshop: Workshop;
  readonly #keeper: Keeper;
  readonly #frontier: Frontier;
  readonly #viewerPage: (url: string, depth: number) => NewPage;

  /** `viewerPage` makes the page for an image URL that has answered with HTML. */
  constructor(
    workshop: Workshop,
    keeper: Keeper,
    frontier: Frontier,
    viewerPage: (url: string, depth: number) => NewPage,
  ) {
    [this.#workshop, this.#keeper, this.#frontier, this.#viewerPage] = [workshop, keeper, frontier, viewerPage];
  }

  async collect(picture: ClaimedPicture, access: Access, signal: AbortSignal): Promise<Collected> {
    const { found, pageUrl } = picture;
    const urls = found.sets.flatMap((set) => set.map(({ url }) => url));
    const refusal = await this.#workshop.rulesOut(picture);
    // What is in the collection stays, whatever this run's filter.
    if (refusal && !(await this.#hasFile(urls))) {
      const url = urls[0]!;
      const result = { state: "skipped", refusal, verdicts: [{ url, refusal }] } as const;
      return { woken: [await this.#frontier.completePicture(picture, result)], result, url };
    }
    using _ = await this.#workshop.downloads.hold(urls);
    const referrer =
      pageUrl === urls[0] && picture.homeUrl === pageUrl ? undefined : pageUrl === urls[0] ? picture.homeUrl : pageUrl;
    // Those that another worker proved to be notices, and that later choices have judged as such.
    const knownNotices = new Set<string>();
    for (;;) {
      await using attempt = new Attempt(this.#workshop, {
        access,
        signal,
        referrer,
        referrerPolicy: found.referrerPolicy,
      });
      const noticesBefore = this.#workshop.notices.found;
      const choice = await new Chooser(this.#workshop, attempt, picture).choose();
      const woken = await this.#postponeIfNeeded(picture, choice);
      if (woken) return { woken: [woken] };
      try {
        const collected = await this.#keeper.atomically(async () => {
          signal.throwIfAborted();
          return (await this.#isStale(choice, noticesBefore)) ? undefined : this.#commit(picture, choice, knownNotices);
        });
        if (collected) return collected;
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
        knownNotices.add(error.notice!);
      }
    }
  }

  async #hasFile(urls: readonly string[]): Promise<boolean> {
    for (const url of urls) if ((await this.#workshop.holdings.verdictOn(url))?.file) return true;
    return false;
  }

  /** Since the choice was made, a file that it counts on has been replaced, or a winner found to be a notice. */
  async #isStale({ winners }: Choice, noticesBefore: number): Promise<boolean> {
    const { holdings, notices } = this.#workshop;
    for (const { version, beaten } of winners) {
      if (notices.found !== noticesBefore && (await holdings.isNotice(version.sha256))) return true;
      for (const { id, sha256 } of filesOf([version, ...beaten])) {
        if (!(await holdings.withHash(sha256)).some((file) => file.id === id)) return true;
      }
    }
    return false;
  }

  async #postponeIfNeeded(picture: ClaimedPicture, { misses }: Choice): Promise<Woken | undefined> {
    const { retried, found, waitsOn, page, pageDepth } = picture;
    if (retried) return undefined;
    const hasExpired = ({ url, refusal }: Miss): boolean =>
      ["forbidden", "not-found", "http-error"].includes(refusal.reason) && withoutSignature(url) !== url;
    if (!found.isTarget && misses.some(hasExpired)) return this.#frontier.postpone(picture);
    const viewer = found.doubtful || (waitsOn ?? page) !== page ? undefined : misses.find(({ isHtml }) => isHtml);
    return viewer && !found.isTarget
      ? this.#frontier.postpone(picture, this.#viewerPage(viewer.url, pageDepth + 1))
      : undefined;
  }

  async #commit(picture: ClaimedPicture, choice: Choice, knownNotices: ReadonlySet<string>): Promise<Collected> {
    const [winners, misses] = [choice.winners, [...choice.misses]];
    const verdicts: Verdict[] = [];
    let duplicateOf: StoredFile | undefined;
    let hasSaved = false;
    for (const { version, beaten } of winners) {
      const kept = await this.#keeper.keep(
        version,
        filesOf(beaten.filter((each) => !("isBeaten" in each && each.isBeaten))),
        picture,
        knownNotices.has(version.sha256),
      );
      if (!kept) return { woken: [] };
      if ("reason" in kept) {
        misses.push({ url: version.url, refusal: kept });
        continue;
      }
      const { file, isNew, isBeaten } = kept;
      hasSaved ||= isNew;
      duplicateOf ??= file;
      const lesser = { file: file.id, refusal: lesserThan(file) };
      verdicts.push({ url: version.url, file: file.id, measure: measureOf(version), ...(isBeaten && lesser) });
      verdicts.push(...beaten.map((each) => ({ url: each.url, measure: measureOf(each), ...lesser })));
    }
    verdicts.push(...misses);
    const { found } = picture;
    const failure = misses.find(
      ({ refusal }) =>
        (isPassing(refusal) && (!found.doubtful || refusal.reason === "cannot-write")) ||
        (found.isTarget &&
          ["not-found", "forbidden", "robots", "private-address", "bad-redirect"].includes(refusal.reason)),
    );
    const miss = failure ?? (winners.length === 0 ? (misses.find(({ measure }) => measure) ?? misses[0]) : undefined);
    const result = {
      state: failure ? "failed" : miss ? "skipped" : "done",
      refusal: miss?.refusal,
      verdicts: [...new Map(verdicts.toReversed().map((verdict) => [verdict.url, verdict])).values()].toReversed(),
    } as const;
    const woken = [await this.#frontier.completePicture(picture, result)];
    const isShownDead = winners.length === 0 && !found.doubtful && misses.every(({ measure }) => !measure);
    if (isShownDead) woken.push(await this.#frontier.lookForFallback(picture));
    return {
      woken,
      result,
      url: miss?.url ?? winners[0]?.version.url,
      duplicateOf: hasSaved ? undefined : duplicateOf,
    };
  }
}

function filesOf(results: readonly Loser[]): StoredFile[] {
  return results.flatMap((each) => ("file" in each && each.file ? each.file : []));
}

function measureOf(result: Loser): Verdict["measure"] {
  if ("refusal" in result) return result.measure;
  return "sha256" in result && !result.isBeaten ? result : undefined;
}
