import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Traffic } from "./messages.ts";

const SLICE_BYTES = 16 * 1024;
/** Timers fire late. The line may make up this much lost time, and no more. */
const CATCH_UP_MS = 5;

/** One line for all sockets: bodies take turns on it, a slice at a time, and are counted as they cross. */
export class CappedLine {
  readonly #bytesPerSecond: number;
  readonly #roundTripMs: number;
  readonly #traffic: Traffic;
  #freeAt = 0;

  constructor(bytesPerSecond: number, roundTripMs: number, traffic: Traffic) {
    [this.#bytesPerSecond, this.#roundTripMs, this.#traffic] = [bytesPerSecond, roundTripMs, traffic];
  }

  async send(body: Buffer, response: ServerResponse): Promise<void> {
    // On a real line, bytes are still sent and wasted until the news of a hang-up arrives.
    let stopAt = response.destroyed ? 0 : Infinity;
    response.once("close", () => (stopAt = performance.now() + this.#roundTripMs));
    for (let start = 0; start < body.length && performance.now() < stopAt; start += SLICE_BYTES) {
      const slice = body.subarray(start, start + SLICE_BYTES);
      await this.#cross(slice.length);
      if (!response.destroyed) response.write(slice);
    }
    response.end();
  }

  async #cross(bytes: number): Promise<void> {
    const now = performance.now();
    this.#traffic.bytes += bytes;
    this.#freeAt = Math.max(this.#freeAt, now - CATCH_UP_MS) + (bytes * 1000) / this.#bytesPerSecond;
    if (this.#freeAt > now) await sleep(this.#freeAt - now);
  }
}
