import type { MirrorPaths } from "../../collection/mirror-paths.ts";
import { ignoringDiskFaults } from "./folders.ts";

/** A marker costs as much as a small file, so one whose file comes this soon is never made. */
const GRACE_MS = 2000;
const MOST_WAITING = 10_000;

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

  /** Makes those that are due, and says when the next is. */
  makeDue(graceMs = GRACE_MS): number {
    for (const [url, listedAt] of this.#waiting) {
      if (listedAt + graceMs > Date.now() && this.#waiting.size <= MOST_WAITING) return listedAt + graceMs;
      this.#waiting.delete(url);
      ignoringDiskFaults(() => this.#paths.mark(new URL(url)));
    }
    return Infinity;
  }
}
