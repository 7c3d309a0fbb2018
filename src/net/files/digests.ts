import { createHash, type Hash } from "node:crypto";
import { createReadStream, type PathLike } from "node:fs";
import type { Checksum } from "../../extract/listings/checksums.ts";

/** The SHA-256 that every file is recorded with, and the listed checksum if that is of another kind. */
export class Digests {
  readonly #sha256 = createHash("sha256");
  readonly #other: Hash | undefined;
  readonly #listed: Checksum | undefined;

  constructor(listed: Checksum | undefined) {
    this.#listed = listed;
    this.#other = listed && listed.algorithm !== "sha256" ? createHash(listed.algorithm) : undefined;
  }

  update(chunk: Uint8Array): void {
    this.#sha256.update(chunk);
    this.#other?.update(chunk);
  }

  async updateFrom(path: PathLike, signal: AbortSignal): Promise<void> {
    for await (const chunk of createReadStream(path, { highWaterMark: 1024 * 1024 })) {
      signal.throwIfAborted();
      this.update(chunk as Buffer);
    }
  }

  /** `mismatch` says how the bytes fail the listed checksum. */
  finish(): { sha256: string; mismatch?: string } {
    const sha256 = this.#sha256.digest("hex");
    const actual = this.#other?.digest("hex") ?? sha256;
    if (!this.#listed || actual === this.#listed.hex) return { sha256 };
    return { sha256, mismatch: `its ${this.#listed.algorithm} is ${actual}, but ${this.#listed.hex} is listed` };
  }
}
