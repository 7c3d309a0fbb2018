import type { Explanation } from "./types.ts";

export type { EntryStory, Explanation, ImageStory, PageStory, Ruling, Step, Version } from "./types.ts";

/** What became of a page or an image, and why. `target` is its URL, or the path of a saved file. */
export async function why(dir: string, target: string | URL): Promise<Explanation> {
  return (await import("./explain.ts")).explain(dir, String(target));
}
