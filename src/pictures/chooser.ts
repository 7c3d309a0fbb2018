import type { ClaimedPicture } from "../collection/types.ts";
import { areKin, sizeHint } from "../extract/kinship.ts";
import type { Picture } from "../extract/types.ts";
import { type Attempt, versionOf, type Workshop } from "./attempt.ts";
import { isVersionOf, pictureOfCard, pictureOfThumbnail } from "./likeness.ts";
import { betterThan, type Choice, fellShort, filterFor, SetChooser, superseded } from "./set-chooser.ts";
import { areaOf, isBetter, isMiss, type Objection, type Version } from "./types.ts";

/** Beside it on its own page, a picture that is only a little larger is more likely another shot. */
const SAME_PAGE_MARGIN = 1.5;
const LARGEST_NAMED_THUMBNAIL = 1000;

/** Finds the best version of one picture: among its own URLs, on the page that it leads to, or by a guess. */
export class Chooser {
  readonly #workshop: Workshop;
  readonly #attempt: Attempt;
  readonly #picture: ClaimedPicture;
  readonly #sets: SetChooser;

  constructor(workshop: Workshop, attempt: Attempt, picture: ClaimedPicture) {
    [this.#workshop, this.#attempt, this.#picture] = [workshop, attempt, picture];
    this.#sets = new SetChooser(workshop, attempt, picture.found.sets);
  }

  async choose(): Promise<Choice> {
    const { settings, holdings, store } = this.#workshop;
    const { found, waitsOn } = this.#picture;
    const filter = filterFor(found, settings);
    const linked = waitsOn === null ? undefined : await holdings.linked(waitsOn);
    const saved =
      waitsOn === null
        ? []
        : (await holdings.ofPage(waitsOn, 0, Number.MAX_SAFE_INTEGER)).map((file) => versionOf(file, store));
    const mergesVersions = settings.dedupe !== "none";
    const named = mergesVersions ? await this.#knownByName(saved) : undefined;
    if (named) return named;

    const own = mergesVersions ? await this.#sets.bestOfAll(filter) : await this.#everyVersion(filter);
    const best = own.winners[0]?.version;
    const isFurniture = !best && own.misses.some(({ refusal }) => refusal.reason === "furniture");
    if (own.winners.length > 1 || best?.isBeaten || isFurniture || found.isTarget) return own;

    const viewer = own.misses.find(({ isHtml }) => isHtml);
    const thumbnail = saved.length > 0 || linked?.offers.length ? (best ?? (await this.#sets.thumbnail())) : undefined;
    const elsewhere =
      (thumbnail && mergesVersions ? await this.#amongSaved(thumbnail, saved) : undefined) ??
      (linked && (thumbnail || viewer) ? await this.#bestOffer(linked.offers, thumbnail, linked.url) : undefined);
    const better = elsewhere ?? (await this.#guessOriginal(own, filter));
    if (!better) return own;
    const misses = own.misses.filter((miss) => !(elsewhere && miss === viewer));
    return mergesVersions
      ? superseded({ ...own, misses }, better)
      : { winners: [...own.winners, { version: better, beaten: [] }], misses };
  }

  async #everyVersion(filter: Objection): Promise<Choice> {
    const results = [];
    for (const { url } of this.#picture.found.sets.flat()) results.push(await this.#attempt.obtain(url, filter));
    const winners = results.flatMap((version) => (isMiss(version) ? [] : { version, beaten: [] }));
    return { winners, misses: results.filter(isMiss) };
  }

  /** A thumbnail whose URL is a small size of one that its linked page gave needs no download. */
  async #knownByName(saved: readonly Version[]): Promise<Choice | undefined> {
    const { found, waitsOn, page } = this.#picture;
    const [set = [], ...others] = found.sets;
    if (others.length > 0 || waitsOn === page || set.some(({ shown }) => !shown)) return undefined;
    const { url } = set[0]!;
    const size = saved.length > 0 ? (sizeHint(url) ?? Infinity) : Infinity;
    const larger =
      size < LARGEST_NAMED_THUMBNAIL &&
      saved.find((each) => size < Math.max(each.width, each.height) && areKin(each.url, url));
    // One that was taken before that page was read has a file, which must be replaced.
    if (!larger || (await this.#workshop.holdings.verdictOn(url))?.file) return undefined;
    return { winners: [{ version: { ...larger, url, isBeaten: true }, beaten: set.slice(1) }], misses: [] };
  }

  async #amongSaved(thumbnail: Version, saved: readonly Version[]): Promise<Version | undefined> {
    const { found, waitsOn, page } = this.#picture;
    const margin = waitsOn === page && !found.main ? SAME_PAGE_MARGIN : 1;
    const larger = saved.filter((each) => areaOf(each) > margin * areaOf(thumbnail));
    const match =
      (found.main && found.doubtful ? await pictureOfCard(thumbnail, saved) : undefined) ??
      (await pictureOfThumbnail(thumbnail, larger));
    if (match) this.#workshop.guesses.learn(thumbnail.url, match.url);
    return match && { ...match, url: thumbnail.url, isBeaten: true };
  }

  /** A viewer page often shows a middle size and only names the full one, so a match does not end the search. */
  async #bestOffer(
    offers: readonly Picture[],
    thumbnail: Version | undefined,
    referrer: string,
  ): Promise<Version | undefined> {
    let best: { version: Version; filter: Objection } | undefined;
    for (const offer of offers) {
      if (best && (offer.link !== undefined || offer.furniture)) continue;
      const filter = filterFor(offer, this.#workshop.settings);
      for (const set of offer.sets.toReversed()) {
        const rival = best?.version ?? thumbnail;
        const version = (await this.#sets.bestOf(set, betterThan(rival, filter), referrer)).winners[0]?.version;
        if (!version || (rival && !isBetter(version, rival))) continue;
        const proof = thumbnail ?? rival;
        if (proof ? await isVersionOf(proof, version) : offers.length === 1 || offer.main) best = { version, filter };
      }
    }
    return best && ((await this.#guessFrom(best.version.url, best.version, best.filter, referrer)) ?? best.version);
  }

  async #guessOriginal({ winners, misses }: Choice, filter: Objection): Promise<Version | undefined> {
    const best = winners[0]?.version;
    // A thumbnail may be cut to another shape, or recoded, and its original still pass.
    const { url } =
      best ??
      misses.find((miss) => miss.measure && (fellShort(miss) || miss.refusal.reason.startsWith("wrong-"))) ??
      {};
    return url === undefined ? undefined : this.#guessFrom(url, best, filter);
  }

  async #guessFrom(
    url: string,
    known: Version | undefined,
    filter: Objection,
    referrer?: string,
  ): Promise<Version | undefined> {
    const { guesses } = this.#workshop;
    const candidates = this.#picture.found.sets.flat();
    const isThumbnail = !candidates.some((each) => each.linked && each.url === url);
    const tried = new Set(candidates.map((each) => each.url));
    for (const guess of guesses.for(url, isThumbnail)) {
      if (tried.has(guess.url)) continue;
      tried.add(guess.url);
      const hit = await guesses.try(guess, async () => {
        const result = await this.#attempt.obtain(guess.url, betterThan(known, filter), referrer);
        // That the filter turned it down is no fault of the rule.
        if (isMiss(result)) return result.measure && result.refusal.reason !== "lesser-version" ? null : undefined;
        const thumbnail = known ?? (await this.#attempt.evidence(url));
        return thumbnail && isBetter(result, thumbnail) && (await isVersionOf(thumbnail, result)) ? result : undefined;
      });
      if (hit) return hit;
    }
    return undefined;
  }
}
