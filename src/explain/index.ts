import type { Place } from "../collection/open.ts";
import type { Explanation } from "./types.ts";

export type { EntryStory, Explanation, ImageStory, PageStory, Ruling, Step, Version } from "./types.ts";

/** What became of a page or an image, and why. `target` is its URL, or the path of a saved file. */
export async function why(place: Place, target: string | URL): Promise<Explanation> {
  return (await import("./explain.ts")).explain(place, String(target));
}
