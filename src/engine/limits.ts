import type { ClaimedPage } from "../collection/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Tallies } from "./tallies.ts";

const room = (limit: number, used: number): number => (limit > 0 ? limit - used : Infinity);

/** The limits on counts, which are exact: a visit is counted when it begins. */
export class Limits {
  /** The flag of the last limit that held work back. */
  reached: string | undefined;
  readonly #settings: Settings;
  readonly #tallies: Tallies;
  readonly #visitsBySeed = new Map<number, number>();
  #visits = 0;
  #errorsInARow = 0;
  #isSearchStopped = false;

  constructor(settings: Settings, tallies: Tallies) {
    [this.#settings, this.#tallies] = [settings, tallies];
  }

  get hasTooManyErrors(): boolean {
    return room(this.#settings.maxErrors, this.#errorsInARow) <= 0;
  }

  get isFull(): boolean {
    return this.roomForAllFiles <= 0;
  }

  get roomForAllFiles(): number {
    return this.#least({ "--image-count": room(this.#settings.imageCount, this.saved()) });
  }

  get errorsInARow(): number {
    return this.#errorsInARow;
  }

  /** Whether no seed may have another page read. */
  get isOutOfVisits(): boolean {
    return this.#isSearchStopped || this.#least({ "--max-visits": room(this.#settings.maxVisits, this.visits()) }) <= 0;
  }

  stopSearching(): void {
    this.#isSearchStopped = true;
  }

  mayVisit(seed: number): boolean {
    if (this.isOutOfVisits) return false;
    const visits = this.#least({
      "--visits-per-seed": room(this.#settings.visitsPerSeed, this.visits(seed)),
    });
    return visits > 0 && this.roomForFiles(seed) > 0;
  }

  roomForFiles(seed: number): number {
    const { imageCount, imagesPerSeed } = this.#settings;
    return this.#least({
      "--image-count": room(imageCount, this.saved()),
      "--images-per-seed": room(imagesPerSeed, this.saved(seed)),
    });
  }

  /** The page turned out to be no visit. */
  giveBack({ seed }: ClaimedPage): void {
    this.countVisit(seed, -1);
  }

  countVisit(seed: number, count: 1 | -1): void {
    this.#visits += count;
    this.#visitsBySeed.set(seed, (this.#visitsBySeed.get(seed) ?? 0) + count);
  }

  /** A skip is neither a failure nor a success. */
  noteOutcome(state: "done" | "skipped" | "failed"): void {
    if (state !== "skipped") this.#errorsInARow = state === "failed" ? this.#errorsInARow + 1 : 0;
  }

  /** Of one seed, or of all. */
  protected visits(seed?: number): number {
    return seed === undefined ? this.#visits : (this.#visitsBySeed.get(seed) ?? 0);
  }

  protected saved(seed?: number): number {
    return (seed === undefined ? this.#tallies.total : this.#tallies.of(seed)).saved;
  }

  #least(rooms: Record<string, number>): number {
    this.reached = Object.keys(rooms).find((flag) => rooms[flag]! <= 0) ?? this.reached;
    return Math.min(...Object.values(rooms));
  }
}
