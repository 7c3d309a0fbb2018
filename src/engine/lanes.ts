import type { Lane } from "../collection/types.ts";

export type Origin = {
  readonly name: string;
  /** The seeds that may have work here, the next in turn first. */
  readonly seeds: Set<number>;
  active: number;
  /** Seconds between pages, once the host's rules are known. */
  delay: number | undefined;
  nextAt: number;
  /** A page is known to be waiting for this time, so the catalog need not be asked again. */
  waitsUntil: number;
};

/** Which origins have work, so that they and their seeds take turns. The work itself stays in the catalog. */
export class Lanes {
  active = 0;
  readonly #origins = new Map<string, Origin>();
  readonly #withWork = new Set<Origin>();

  get size(): number {
    return this.#withWork.size;
  }

  add(lanes: readonly Lane[]): void {
    for (const { seed, origin: name } of lanes) {
      const origin = this.#origins.getOrInsertComputed(name, () => ({
        name,
        seeds: new Set(),
        active: 0,
        delay: undefined,
        nextAt: 0,
        waitsUntil: 0,
      }));
      origin.seeds.add(seed);
      this.#withWork.add(origin);
    }
  }

  get(name: string): Origin | undefined {
    return this.#origins.get(name);
  }

  /** Forgets the origin's work, but not what is under way there. */
  drop(name: string): void {
    const origin = this.#origins.get(name);
    for (const seed of origin?.seeds ?? []) this.emptied(origin!, seed);
  }

  /** Each origin with work, once. */
  inTurn(): IteratorObject<Origin> {
    return this.#withWork.values().take(this.#withWork.size);
  }

  /** Sends the seed and its origin to the back of their queues. */
  served(origin: Origin, seed: number, count: number): void {
    origin.seeds.delete(seed);
    origin.seeds.add(seed);
    this.#withWork.delete(origin);
    this.#withWork.add(origin);
    origin.active += count;
    this.active += count;
  }

  emptied(origin: Origin, seed: number): void {
    origin.seeds.delete(seed);
    if (origin.seeds.size === 0) this.#withWork.delete(origin);
    this.#forgetIfIdle(origin);
  }

  finished(origin: Origin): void {
    origin.active--;
    this.active--;
    this.#forgetIfIdle(origin);
  }

  #forgetIfIdle(origin: Origin): void {
    if (origin.active === 0 && origin.seeds.size === 0 && origin.nextAt <= Date.now())
      this.#origins.delete(origin.name);
  }
}
