import {
  closeSync,
  openSync,
  type PathLike,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
  writevSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import type { FileVersion } from "../ranges.ts";
import { readState, writeState } from "./state-file.ts";

/** Where the bytes of a partial file came from, and what would prove that more bytes belong to them. */
export type Provenance = {
  readonly url: string;
  readonly version: FileVersion;
  readonly validator?: string;
  readonly checksum?: string;
};

/** Bytes are written in batches of this size, so a smaller file costs one write and no state. */
const BATCH_BYTES = 256 * 1024;

/**
 * The start of one version of a file. Its state is written after the file is emptied and removed before it is emptied
 * again, so whenever the process dies, the state describes the bytes. Calls are synchronous because a trip to the
 * thread pool costs more than a write to the page cache. Only making a small file, all in one trip, is worth it.
 */
export class PartialFile {
  provenance: Provenance | undefined;
  bytes = 0;
  readonly #path: string;
  #batch: Uint8Array[] = [];
  #written = 0;
  #hasState: boolean;
  #descriptor: number | undefined;

  constructor(path: string) {
    this.#path = path;
    const state = readState<Provenance>(`${path}.json`);
    this.#hasState = state !== undefined;
    if (!state?.version) return;
    this.provenance = state;
    this.bytes = this.#written = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Drops all that is held. */
  restart(provenance?: Provenance): void {
    this.#close();
    this.#dropState();
    if (this.#written > 0) rmSync(this.#path, { force: true });
    this.#batch = [];
    this.bytes = this.#written = 0;
    this.provenance = provenance;
  }

  /** Bytes from another source are about to follow, and then only the checksum can prove the whole. */
  mix(): void {
    this.provenance = { ...this.provenance!, validator: undefined };
    writeState(`${this.#path}.json`, this.provenance);
  }

  append(chunk: Uint8Array): void {
    this.#batch.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes - this.#written >= BATCH_BYTES) this.#checkpoint();
  }

  /** The last `length` bytes of a file that has been put down. */
  tail(length: number): Buffer {
    const tail = Buffer.alloc(length);
    const descriptor = openSync(this.#path, "r");
    try {
      readSync(descriptor, tail, 0, length, this.bytes - length);
    } finally {
      closeSync(descriptor);
    }
    return tail;
  }

  /** Leaves what has come for a later try, if anything could prove that try. */
  putDown(): void {
    try {
      if (!this.provenance?.validator && !this.provenance?.checksum) this.restart();
      else if (this.bytes > this.#written) this.#checkpoint();
    } finally {
      this.#close();
    }
  }

  async moveTo(destination: () => PathLike, modified: number | undefined): Promise<void> {
    if (this.#written > 0) this.#write();
    else await this.#writeWhole();
    this.#close();
    this.#dropState();
    if (modified !== undefined) utimesSync(this.#path, new Date(), new Date(modified));
    try {
      renameSync(this.#path, destination());
      this.#written = 0;
    } finally {
      this.restart();
    }
  }

  async #writeWhole(): Promise<void> {
    const batch = this.#batch.splice(0);
    this.#written = this.bytes;
    try {
      await writeFile(this.#path, batch.length === 1 ? batch[0]! : Buffer.concat(batch));
    } catch (error) {
      this.restart();
      throw error;
    }
  }

  #checkpoint(): void {
    this.#write();
    if (!this.#hasState) writeState(`${this.#path}.json`, this.provenance!);
    this.#hasState = true;
  }

  #write(): void {
    this.#descriptor ??= openSync(this.#path, this.#written > 0 ? "a" : "w");
    const batch = this.#batch;
    this.#batch = [];
    try {
      const sent = batch.length > 0 ? writevSync(this.#descriptor, batch) : 0;
      // A disk that is filling up takes a part, and names the fault at the next write.
      if (sent < this.bytes - this.#written) writeFileSync(this.#descriptor, Buffer.concat(batch).subarray(sent));
    } catch (error) {
      // How much of the batch arrived is known only to the disk.
      this.bytes = statSync(this.#path).size;
      throw error;
    } finally {
      this.#written = this.bytes;
    }
  }

  #dropState(): void {
    if (this.#hasState) rmSync(`${this.#path}.json`, { force: true });
    this.#hasState = false;
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
