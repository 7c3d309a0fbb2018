import type { KnownImage } from "../kit/routes.ts";
import type { SavedImage } from "./saved-images.ts";

export type Extra = { readonly kind: "rendition" | "furniture" | "duplicate" | "unknown"; readonly url: string };
export type Score = { readonly pictures: number; readonly missed: string[]; readonly extras: Extra[] };

export function score(
  saved: readonly SavedImage[],
  answers: ReadonlyMap<string, string>,
  known: ReadonlyMap<string, KnownImage>,
): Score {
  const missing = new Map(answers);
  const extras: Extra[] = [];
  for (const { path, sha256 } of saved) {
    const image = known.get(sha256);
    if (!image) extras.push({ kind: "unknown", url: path });
    else if (image.role.kind !== "answer") extras.push({ kind: image.role.kind, url: image.url });
    else if (!missing.delete(image.role.picture)) extras.push({ kind: "duplicate", url: image.url });
  }
  return { pictures: answers.size, missed: [...missing.values()], extras };
}
