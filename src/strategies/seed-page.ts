import type { NewPage, Seed } from "../collection/types.ts";
import { RANK } from "./types.ts";

/** The page that a seed begins with. */
export function seedPage({ url }: Seed, weight = 1): NewPage {
  return { url, depth: 0, role: "seed", rank: RANK.seed, weight, ...(weight === 0 && { leftOut: "zero-weight" }) };
}
