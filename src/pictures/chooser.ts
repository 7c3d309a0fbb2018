import type { ClaimedPicture, NewPicture } from "../collection/types.ts";
import { confirmsFurniture } from "../extract/furniture.ts";
import { areKin, sizeHint } from "../extract/kinship.ts";
import type { Picture, Renditions } from "../extract/types.ts";
import { judge } from "../images/filter.ts";
import type { Refusal } from "../reasons.ts";
import { type Attempt, versionOf, type Workshop } from "./attempt.ts";
import { isVersionOf, pictureOfCard, pictureOfThumbnail } from "./likeness.ts";
import { areaOf, isBetter, isMiss, lesserThan, type Miss, type Objection, type Version } from "./types.ts";

/** A version to keep, and the URLs that it beat. */
export type Winner = { readonly version: Version; readonly beaten: (Version | Miss | { url: string })[] };

export type Choice = { readonly winners: readonly Winner[]; readonly misses: readonly Miss[] };

/** Whoever fails one of these, its smaller versions fail too. */
const RULES_OUT_SMALLER = new Set<Refusal["reason"]>(["too-small", "too-few-bytes", "furniture", "lesser-version"]);
const NOTICE: Refusal = {
  reason: "notice",
  detail: "the same image answers for other URLs, and is unlike their thumbnails",
};

/** Finds the best version of one picture that passes the filter, with as few downloads as will do. */
export class Chooser {
  readonly #workshop: Workshop;
  readonly #attempt: Attempt;
  readonly #picture: ClaimedPicture;
  #misses: Miss[] = [];

  constructor(workshop: Workshop, attempt: Attempt, picture: ClaimedPicture) {
    [this.#workshop, this.#attempt, this.#picture] = [workshop, attempt, picture];
  }

  async choose(): Promise<Choice> {
    const { found, waitsOn } = this.#picture;
    const filter = this.#filterFor(found);
    if (this.#workshop.settings.dedupe === "none") return this.#everyVersion(filter);
    const settled = waitsOn === null ? undefined : await this.#settledByName(waitsOn);
    if (settled) return { winners: [settled], misses: [] };

    let winners = await this.#bestOfSets(found.sets, filter);
    const isFurniture = winners.length === 0 && this.#misses.some(({ refusal }) => refusal.reason === "furniture");
    if (winners.length <= 1 && !isFurniture && !winners[0]?.version.isBeaten) {
      const linked = waitsOn === null ? undefined : await this.#fromLinkedPage(waitsOn, winners[0]);
      const better = linked ?? (found.isTarget ? undefined : await this.#guessOriginal(winners[0], filter));
      if (better) winners = [this.#supersede(better, winners[0])];
    }
    return { winners, misses: this.#misses };
  }

  #filterFor({ furniture, minBytes = 0 }: NewPicture): Objection {
    const settings = { ...this.#workshop.settings, minBytes: Math.max(minBytes, this.#workshop.settings.minBytes) };
    return (measure) => {
      const isFurniture = furniture && !settings.keepFurniture && confirmsFurniture(furniture, measure);
      const detail = `it looks like ${furniture?.what}, and is ${measure.width}×${measure.height}`;
      return judge(measure, settings) ?? (isFurniture ? { reason: "furniture", detail } : undefined);
    };
  }

  async #everyVersion(filter: Objection): Promise<Choice> {
    const results = [];
    for (const { url } of this.#picture.found.sets.flat()) results.push(await this.#attempt.obtain(url, filter));
    return {
      winners: results.flatMap((version) => (isMiss(version) ? [] : { version, beaten: [] })),
      misses: results.filter(isMiss),
    };
  }

  #supersede(version: Version, former: Winner | undefined): Winner {
    const outdone = this.#misses.filter(({ refusal }) => RULES_OUT_SMALLER.has(refusal.reason));
    this.#misses = this.#misses.filter((miss) => !outdone.includes(miss));
    return { version, beaten: [...outdone, ...(former ? [former.version, ...former.beaten] : [])] };
  }

  /** What the page displays, to judge other images by. */
  async #thumbnail(): Promise<Version | undefined> {
    const [set = []] = this.#picture.found.sets;
    const shown = set.findLast((each) => each.shown && !each.url.startsWith("data:")) ?? set.at(-1)!;
    return (
      (await this.#attempt.evidence(shown.url)) ?? (shown === set[0] ? undefined : this.#attempt.evidence(set[0]!.url))
    );
  }

  async #bestOfSet(set: Renditions, filter: Objection, referrer?: string): Promise<Winner | undefined> {
    const results: (Version | Miss | { url: string })[] = [];
    let best: Version | undefined;
    let ruledOut: Refusal | undefined;
    for (const { url, spare } of set) {
      if (spare && (best || ruledOut)) {
        results.push(
          best ? { url } : { url, refusal: { ...ruledOut!, detail: `of a larger version, ${ruledOut!.detail}` } },
        );
        continue;
      }
      let result = await this.#attempt.obtain(url, betterThan(best, filter), referrer);
      if (!isMiss(result) && (await this.#workshop.notices.isNotice(result, () => this.#thumbnail())))
        result = { url, refusal: NOTICE };
      results.push(result);
      if (!isMiss(result)) best = best && !isBetter(result, best) ? best : result;
      // A spacer that answers for a missing image says nothing of the others' size.
      else if (RULES_OUT_SMALLER.has(result.refusal.reason) && !(result.measure && areaOf(result.measure) < 64))
        ruledOut = result.refusal;
    }
    const isDead = (result: object): result is Miss =>
      "refusal" in result && !(best && RULES_OUT_SMALLER.has((result as Miss).refusal.reason));
    if (referrer === undefined) this.#misses.push(...results.filter(isDead));
    return best && { version: best, beaten: results.filter((result) => result !== best && !isDead(result)) };
  }

  /** The sets are only said to be one picture, so the pixels decide. Those that differ are all kept. */
  async #bestOfSets(sets: readonly Renditions[], filter: Objection): Promise<Winner[]> {
    const [own = [], ...others] = sets;
    const { trust } = this.#workshop;
    const winners: Winner[] = [];
    for (const set of others) winners.push(...[(await this.#bestOfSet(set, filter)) ?? []].flat());
    const linked = others.length === 1 ? winners[0] : undefined;
    if (linked && trust.holds(own[0]!.url, others[0]![0]!.url))
      return [{ ...linked, beaten: [...linked.beaten, ...own] }];
    const shown = await this.#bestOfSet(own, filter);
    if (shown) winners.push(shown);

    const kept: Winner[] = [];
    for (const winner of winners.toSorted(
      (a, b) => Number(isBetter(b.version, a.version)) - Number(isBetter(a.version, b.version)),
    )) {
      let better: Winner | undefined;
      for (const other of kept) if (!better && (await isVersionOf(winner.version, other.version))) better = other;
      if (better) better.beaten.push(winner.version, ...winner.beaten);
      else kept.push(winner);
    }
    if (linked && shown && !shown.version.isBeaten) {
      trust.note(
        own[0]!.url,
        others[0]![0]!.url,
        kept.length === 1 && 2 * areaOf(shown.version) < areaOf(linked.version),
      );
    }
    return kept.length === 1 && !shown
      ? [this.#supersede(kept[0]!.version, undefined)].map((each) => ({
          ...each,
          beaten: [...each.beaten, ...kept[0]!.beaten],
        }))
      : kept;
  }

  /** A thumbnail whose URL is a size of one that its page gave needs no download. */
  async #settledByName(page: number): Promise<Winner | undefined> {
    const { holdings, store } = this.#workshop;
    const [set = [], ...others] = this.#picture.found.sets;
    if (others.length > 0 || page === this.#picture.page || set.some(({ shown }) => !shown)) return undefined;
    const known = await holdings.verdictOn(set[0]!.url);
    if (known?.file) return undefined;
    const files = await holdings.ofPage(page, 0, Number.MAX_SAFE_INTEGER);
    const file = files.find(({ url }) => areKin(url, set[0]!.url) && isNamedSmaller(set[0]!.url, url));
    return file && { version: { ...versionOf(file, store), url: set[0]!.url, isBeaten: true }, beaten: set.slice(1) };
  }

  async #fromLinkedPage(page: number, own: Winner | undefined): Promise<Version | undefined> {
    const { holdings, store, guesses } = this.#workshop;
    const [{ url: referrer, offers }, files] = await Promise.all([
      holdings.linked(page),
      holdings.ofPage(page, 0, Number.MAX_SAFE_INTEGER),
    ]);
    if (offers.length === 0 && files.length === 0) return undefined;
    const thumbnail = own?.version ?? (await this.#thumbnail());
    const stored = files.map((file) => versionOf(file, store));
    const { main, doubtful } = this.#picture.found;
    // Beside it on its own page, one that is only a little larger is more likely another shot.
    const margin = page === this.#picture.page && !main ? 1.5 : 1;
    const saved =
      thumbnail &&
      ((main && doubtful ? await pictureOfCard(thumbnail, stored) : undefined) ??
        (await pictureOfThumbnail(
          thumbnail,
          stored.filter((each) => areaOf(each) > margin * areaOf(thumbnail)),
        )));
    if (saved) {
      guesses.learn(thumbnail.url, saved.url);
      return { ...saved, url: thumbnail.url, isBeaten: true };
    }
    return this.#bestOffer(offers, thumbnail, referrer);
  }

  /** A viewer page often shows a middle size and only names the full one, so a match does not end the search. */
  async #bestOffer(
    offers: readonly Picture[],
    thumbnail: Version | undefined,
    referrer: string,
  ): Promise<Version | undefined> {
    const viewer = this.#misses.find(({ isHtml }) => isHtml);
    let best: { version: Version; filter: Objection } | undefined;
    for (const offer of offers) {
      if (best && (offer.link !== undefined || offer.furniture)) continue;
      const filter = this.#filterFor(offer);
      for (const set of offer.sets.toReversed()) {
        const rival = best?.version ?? thumbnail;
        const version = (await this.#bestOfSet(set, betterThan(rival, filter), referrer))?.version;
        if (!version || (rival && !isBetter(version, rival))) continue;
        const proof = thumbnail ?? rival;
        const isIt = proof ? await isVersionOf(proof, version) : viewer && (offers.length === 1 || offer.main);
        if (isIt) best = { version, filter };
      }
    }
    if (!best) return undefined;
    this.#misses = this.#misses.filter((miss) => miss !== viewer);
    return (await this.#guessFrom(best.version.url, best.version, best.filter, referrer)) ?? best.version;
  }

  async #guessOriginal(own: Winner | undefined, filter: Objection): Promise<Version | undefined> {
    const small = this.#misses.find(
      ({ refusal, measure }) =>
        measure && (RULES_OUT_SMALLER.has(refusal.reason) || refusal.reason.startsWith("wrong-")),
    );
    const url = own?.version.url ?? small?.url;
    return url === undefined || (small?.measure && !own && areaOf(small.measure) < 64)
      ? undefined
      : this.#guessFrom(url, own?.version, filter);
  }

  async #guessFrom(
    url: string,
    known: Version | undefined,
    filter: Objection,
    referrer?: string,
  ): Promise<Version | undefined> {
    const { guesses } = this.#workshop;
    const named = new Set(this.#picture.found.sets.flatMap((set) => set.map((each) => each.url)));
    for (const guess of guesses.for(
      url,
      !this.#picture.found.sets.some((set) => set.some((each) => each.linked && each.url === url)),
    )) {
      if (named.has(guess.url)) continue;
      named.add(guess.url);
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

function betterThan(rival: Version | undefined, filter: Objection): Objection {
  return (measure) => filter(measure) ?? (rival && !isBetter(measure, rival) ? lesserThan(rival) : undefined);
}

function isNamedSmaller(url: string, than: string): boolean {
  return (sizeHint(url) ?? Infinity) < Math.min(sizeHint(than) ?? Infinity, 1000);
}
