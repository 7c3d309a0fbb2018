import { hash, randomUUID } from "node:crypto";
import type { Balance } from "../settings/balance.ts";

/** Some pages are always read, or the walk would stay where it is. */
const HIGHEST_CHANCE = 0.95;

export type Odds = {
  /** The chance that the next step takes a picture, with this many waiting. */
  ofPicture(waiting: number): number;
  /** More than this many change nothing, and need not be counted. */
  readonly enough: number;
};

export function oddsOf({ curve, lower, upper }: Balance): Odds {
  if (curve === "equal") return { ofPicture: () => 0.5, enough: 1 };
  const [measure, count] = curve === "log" ? [Math.log, Math.exp] : [Number, Number];
  return {
    ofPicture: (waiting) => Math.min(HIGHEST_CHANCE, Math.max(0, (measure(waiting) - lower) / (upper - lower))),
    enough: Math.min(2 ** 31, Math.max(1, Math.ceil(count(upper)))),
  };
}

/** A number from 0 up to 1 for each label. It keeps no state, so a resumed walk goes as an unbroken one would. */
export function randomFrom(seed: string = randomUUID()): (label: string) => number {
  return (label) => hash("sha256", `${seed} ${label}`, "buffer").readUIntBE(0, 6) / 2 ** 48;
}
