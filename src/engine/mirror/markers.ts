import type { MirrorPaths } from "../../collection/mirror-paths.ts";
import { ignoringDiskFaults } from "./folders.ts";

/** A marker costs as much as a small file, so one whose file comes this soon is never made. */
const GRACE_MS = 2000;
const MOST_WAITING = 10_000;
/** Thousands in one go would keep every connection waiting. */
const MOST_AT_ONCE = 8;
const PAUSE_MS = 4;

/** The empty .download files that show what is to come. */
export class Markers {
  readonly #paths: MirrorPaths;
  /** When each URL was listed, the earliest first. */
  readonly #waiting = new Map<string, number>();

  constructor(paths: MirrorPaths) {
    this.#paths = paths;
  }

  add(url: string): void {
    this.#waiting.set(url, Date.now());
  }

  remove(url: string): void {
    if (!this.#waiting.delete(url)) ignoringDiskFaults(() => this.#paths.unmark(new URL(url)));
  }

  /** Makes a few of those that are due, and says when to make more. */
  makeSome(): number {
    let made = 0;
    for (const [url, listedAt] of this.#waiting) {
      const dueAt = Math.max(listedAt + GRACE_MS, made++ < MOST_AT_ONCE ? 0 : Date.now() + PAUSE_MS);
      if (dueAt > Date.now() && this.#waiting.size <= MOST_WAITING) return dueAt;
      this.#make(url);
    }
    return Infinity;
  }

  makeAll(): void {
    for (const url of this.#waiting.keys()) this.#make(url);
  }

  #make(url: string): void {
    this.#waiting.delete(url);
    ignoringDiskFaults(() => this.#paths.mark(new URL(url)));
  }
}
