import { appendFileSync, closeSync } from "node:fs";

/** The most of its log that a killed run can lose. */
const FLUSH_MS = 100;

/** An open file that takes lines, and writes them in batches. */
export class LogFile implements Disposable {
  readonly #file: number;
  #pending = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(file: number) {
    this.#file = file;
    // A second Ctrl-C leaves by process.exit, which disposes of nothing.
    process.on("exit", this.#flush);
  }

  append(line: string): void {
    this.#pending += `${line}\n`;
    this.#timer ??= setTimeout(this.#flush, FLUSH_MS).unref();
  }

  [Symbol.dispose](): void {
    this.#flush();
    process.off("exit", this.#flush);
    closeSync(this.#file);
  }

  readonly #flush = (): void => {
    clearTimeout(this.#timer);
    const text = this.#pending;
    [this.#pending, this.#timer] = ["", undefined];
    try {
      if (text) appendFileSync(this.#file, text);
    } catch {
      // The run meets a full disk itself, and ends in better order than an error from here would.
    }
  };
}
