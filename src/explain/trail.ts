import { get, type Steps } from "../collection/catalog.ts";
import type { Step } from "./types.ts";

type Row = { url: string; via: number | null; wraps: number; detail: string | null };

/** The pages from a seed to this one. */
export function* trailTo(page: number): Steps<Step[]> {
  const steps: Step[] = [];
  // A later run may reach a page from one that it once led to.
  const seen = new Set<number>();
  for (let id: number | null = page; id !== null && !seen.has(id);) {
    seen.add(id);
    const { url, via, wraps, detail }: Row = (yield* get<Row>(
      "select url, via, wraps, detail from pages where id = :id",
      { id },
    ))!;
    steps.push({ url, by: via === null ? "seed" : detail === "landing" ? "redirect" : wraps ? "thumbnail" : "link" });
    id = via;
  }
  return steps.reverse();
}
