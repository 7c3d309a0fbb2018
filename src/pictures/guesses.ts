import { LRUCache } from "lru-cache";
import { type Guess, originalGuesser } from "../extract/originals/guess.ts";
import { applyPattern, patternOf } from "../extract/originals/patterns.ts";
import type { Picture } from "../extract/types.ts";
import type { OriginalRule } from "../settings/types.ts";
import { folderShape } from "../urls/kinds.ts";

type Score = { hits: number; misses: number; passedOver: number; trials: Set<Promise<unknown>> };

/** One pair may be a coincidence. */
const PAIRS_TO_LEARN = 2;
const PAIRS_PER_FOLDER = 3;
const MAX_PATTERNS = 32;
const MISSES_ALLOWED = 6;
/** A dropped rule is still tried this rarely, as a site's first images may not be like the rest. */
const RETRY_EVERY = 50;

const hostOf = (url: string): string => url.split("/", 3)[2] ?? "";

/** Guesses where originals are, from the table of rules and from a site's own pairs, and keeps score. */
export class Guesses {
  readonly #byRules: (url: string) => Guess[];
  readonly #patterns = new LRUCache<string, Map<string, Set<string>>>({ max: 1000, memoMethod: () => new Map() });
  readonly #scores = new LRUCache<string, Score>({
    max: 10_000,
    memoMethod: () => ({ hits: 0, misses: 0, passedOver: 0, trials: new Set() }),
  });

  constructor(userRules: readonly OriginalRule[]) {
    this.#byRules = originalGuesser(userRules);
  }

  learnFrom(pictures: readonly Picture[]): void {
    const counts = new Map<string, number>();
    for (const { sets } of pictures) {
      const thumbnail = sets[0]!.findLast(({ shown }) => shown)?.url;
      const original = sets.at(-1)![0]!.url;
      if (!thumbnail?.startsWith("http") || thumbnail === original) continue;
      const folder = folderShape(thumbnail);
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
      if (counts.get(folder)! <= PAIRS_PER_FOLDER) this.learn(thumbnail, original);
    }
  }

  learn(thumbnail: string, original: string): void {
    const pattern =
      thumbnail.startsWith("http") && original.startsWith("http") ? patternOf(thumbnail, original) : undefined;
    if (pattern === undefined) return;
    const patterns = this.#patterns.memo(hostOf(thumbnail));
    const examples = patterns.get(pattern) ?? new Set();
    if (examples.size < PAIRS_TO_LEARN) examples.add(thumbnail);
    patterns.set(pattern, examples);
    const unproven =
      patterns.size > MAX_PATTERNS ? patterns.entries().find(([, each]) => each.size < PAIRS_TO_LEARN) : undefined;
    if (patterns.size > MAX_PATTERNS) patterns.delete(unproven?.[0] ?? pattern);
  }

  /** A site's own patterns are for its thumbnails, and not for what they lead to. */
  for(url: string, isThumbnail: boolean): Guess[] {
    if (!url.startsWith("http")) return [];
    const learnt = [...((isThumbnail && this.#patterns.get(hostOf(url))) || [])].flatMap(([pattern, examples]) => {
      const guess = examples.size >= PAIRS_TO_LEARN ? applyPattern(pattern, url) : undefined;
      return guess === undefined || guess === url ? [] : { url: guess, rule: pattern };
    });
    return [...this.#byRules(url), ...learnt];
  }

  /** Runs `test` unless the rule keeps missing on this host. A result counts as a hit. */
  async try<T>({ url, rule }: Guess, test: () => Promise<T | undefined>): Promise<T | undefined> {
    const score = this.#scores.memo(`${hostOf(url)} ${rule}`);
    const allowed = (): number => MISSES_ALLOWED * (1 + score.hits) - score.misses;
    // Until a rule has proved itself, only a few of its guesses are out at once.
    while (score.trials.size > 0 && score.trials.size >= allowed()) await Promise.race(score.trials);
    if (allowed() <= 0 && ++score.passedOver % RETRY_EVERY !== 0) return undefined;
    const result = test();
    const trial = result
      .then(
        (hit) => score[hit === undefined ? "misses" : "hits"]++,
        () => undefined,
      )
      .finally(() => score.trials.delete(trial));
    score.trials.add(trial);
    return result;
  }
}
