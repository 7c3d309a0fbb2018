import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Source } from "../types.ts";

const WINDOW = 64 * 1024;

/** Random access to a source, through a small window where it is a file. Reading past the end throws a RangeError. */
export class Bytes implements Disposable {
  readonly length: number;
  readonly #file: number | undefined;
  #window: Buffer;
  #start = 0;

  constructor(source: Source) {
    if (typeof source === "string") {
      this.#file = openSync(source, "r");
      this.#window = Buffer.alloc(0);
      this.length = fstatSync(this.#file).size;
    } else {
      this.#window = Buffer.from(source.buffer, source.byteOffset, source.length);
      this.length = source.length;
    }
  }

  uint(offset: number, size: number, order: "big" | "little" = "big"): number {
    const at = this.#reach(offset, size);
    return order === "big" ? this.#window.readUIntBE(at, size) : this.#window.readUIntLE(at, size);
  }

  text(offset: number, size: number): string {
    return this.slice(offset, size).toString("latin1");
  }

  slice(offset: number, size: number): Buffer {
    const at = this.#reach(offset, size);
    return this.#window.subarray(at, at + size);
  }

  /** The first `size` bytes, or as many as there are. */
  head(size: number): Buffer {
    return this.slice(0, Math.min(size, this.length));
  }

  #reach(offset: number, size: number): number {
    if (offset + size > this.length) throw new RangeError("The file ends too soon.");
    if (this.#file !== undefined && (offset < this.#start || offset + size > this.#start + this.#window.length)) {
      this.#window = Buffer.alloc(Math.max(size, WINDOW));
      this.#start = offset;
      readSync(this.#file, this.#window, 0, this.#window.length, offset);
    }
    return offset - this.#start;
  }

  [Symbol.dispose](): void {
    if (this.#file !== undefined) closeSync(this.#file);
  }
}

/** Gives undefined where `read` runs off the end of the bytes. */
export function unlessCut<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
