import type { NewPicture } from "../collection/types.ts";
import { confirmsFurniture } from "../extract/furniture.ts";
import type { Renditions } from "../extract/types.ts";
import { judge } from "../images/filter.ts";
import type { Refusal } from "../reasons.ts";
import type { Settings } from "../settings/types.ts";
import type { Attempt, Workshop } from "./attempt.ts";
import { isVersionOf } from "./likeness.ts";
import { areaOf, isBetter, isMiss, lesserThan, type Miss, type Objection, type Version } from "./types.ts";

/** A URL that lost. It was fetched only if it had to be. */
export type Loser = Version | Miss | { readonly url: string };

/** A version to keep, and the URLs that it beat. */
export type Winner = { readonly version: Version; readonly beaten: readonly Loser[] };

export type Choice = { readonly winners: readonly Winner[]; readonly misses: readonly Miss[] };

const NOTICE: Refusal = {
  reason: "notice",
  detail: "the same image answers for other URLs, and is unlike their thumbnails",
};
/** Up to this area, an image is a spacer: it may answer for a missing one, and tells nothing of other versions. */
const SPACER_AREA = 64;

/** It was whole, and only too little: a larger version would do, and a smaller one would not. */
export function fellShort({ refusal: { reason }, measure }: Miss): boolean {
  const isSpacer = measure !== undefined && areaOf(measure) < SPACER_AREA;
  return !isSpacer && ["too-small", "too-few-bytes", "furniture", "lesser-version"].includes(reason);
}

export function filterFor({ furniture, minBytes = 0 }: NewPicture, settings: Settings): Objection {
  const own = minBytes > settings.minBytes ? { ...settings, minBytes } : settings;
  return (measure) => {
    const refusal = judge(measure, own);
    if (refusal || !furniture || settings.keepFurniture || !confirmsFurniture(furniture, measure)) return refusal;
    return {
      reason: "furniture",
      detail: `it looks like ${furniture.what}, and is ${measure.width}×${measure.height}`,
    };
  };
}

export function betterThan(rival: Version | undefined, filter: Objection): Objection {
  return (measure) => filter(measure) ?? (rival && !isBetter(measure, rival) ? lesserThan(rival) : undefined);
}

/** `version` takes the place of all that was chosen so far. */
export function superseded({ winners, misses }: Choice, version: Version): Choice {
  const beaten = [...misses.filter(fellShort), ...winners.flatMap((winner) => [winner.version, ...winner.beaten])];
  return { winners: [{ version, beaten }], misses: misses.filter((miss) => !fellShort(miss)) };
}

/** Chooses among the URLs that a page gives for one picture, with as few downloads as will do. */
export class SetChooser {
  readonly #workshop: Workshop;
  readonly #attempt: Attempt;
  readonly #sets: readonly Renditions[];

  constructor(workshop: Workshop, attempt: Attempt, sets: readonly Renditions[]) {
    [this.#workshop, this.#attempt, this.#sets] = [workshop, attempt, sets];
  }

  /** What the page displays, to judge other images by. */
  async thumbnail(): Promise<Version | undefined> {
    const set = this.#sets[0]!;
    const shown = set.findLast((each) => each.shown && !each.url.startsWith("data:")) ?? set.at(-1)!;
    return (await this.#attempt.evidence(shown.url)) ?? this.#attempt.evidence(set[0]!.url);
  }

  /** The best of a set that passes `filter`. `referrer` is for a set that another page offers. */
  async bestOf(set: Renditions, filter: Objection, referrer?: string): Promise<Choice> {
    const results: Loser[] = [];
    let best: Version | undefined;
    let shortfall: Refusal | undefined;
    for (const { url, spare } of set) {
      if (spare && best) {
        results.push({ url });
      } else if (spare && shortfall) {
        results.push({ url, refusal: { ...shortfall, detail: `of a larger version, ${shortfall.detail}` } });
      } else {
        const result = await this.#obtain(url, betterThan(best, filter), referrer);
        results.push(result);
        if (isMiss(result)) shortfall = fellShort(result) ? result.refusal : shortfall;
        else if (!best || isBetter(result, best)) best = result;
      }
    }
    const misses = results.filter((result): result is Miss => "refusal" in result && !(best && fellShort(result)));
    const beaten = results.filter((result) => result !== best && !misses.includes(result as Miss));
    return { winners: best ? [{ version: best, beaten }] : [], misses };
  }

  /** The sets are only said to be one picture, so the pixels decide. Those that differ are all kept. */
  async bestOfAll(filter: Objection): Promise<Choice> {
    const [own, ...others] = this.#sets as [Renditions, ...Renditions[]];
    const { trust } = this.#workshop;
    const choices: Choice[] = [];
    for (const set of others) choices.push(await this.bestOf(set, filter));
    const linked = others.length === 1 ? choices[0]!.winners[0] : undefined;
    const pair = [own[0]!.url, others[0]?.[0]!.url ?? ""] as const;
    if (linked && trust.holds(...pair)) {
      return { winners: [{ ...linked, beaten: [...linked.beaten, ...own] }], misses: choices[0]!.misses };
    }

    const ownChoice = await this.bestOf(own, filter);
    const shown = ownChoice.winners[0]?.version;
    const winners = await merged([...choices, ownChoice].flatMap((choice) => choice.winners));
    if (linked && shown && !shown.isBeaten) {
      trust.note(...pair, winners.length === 1 && 2 * areaOf(shown) < areaOf(linked.version));
    }
    return { winners, misses: [...choices, ownChoice].flatMap((choice) => choice.misses) };
  }

  async #obtain(url: string, objection: Objection, referrer: string | undefined): Promise<Version | Miss> {
    const result = await this.#attempt.obtain(url, objection, referrer);
    const isNotice = !isMiss(result) && (await this.#workshop.notices.isNotice(result, () => this.thumbnail()));
    return isNotice ? { url, refusal: NOTICE } : result;
  }
}

async function merged(winners: readonly Winner[]): Promise<Winner[]> {
  const kept: Winner[] = [];
  const bestFirst = winners.toSorted(
    (a, b) => Number(isBetter(b.version, a.version)) - Number(isBetter(a.version, b.version)),
  );
  for (const winner of bestFirst) {
    let index = 0;
    while (index < kept.length && !(await isVersionOf(winner.version, kept[index]!.version))) index++;
    const better = kept[index];
    kept[index] = better ? { ...better, beaten: [...better.beaten, winner.version, ...winner.beaten] } : winner;
  }
  return kept;
}
