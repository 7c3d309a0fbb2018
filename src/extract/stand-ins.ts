import { areKin } from "./kinship.ts";
import type { Mention, Sighting } from "./types.ts";

/** A stand-in is among the first that an element names, and comparing all would take quadratic time. */
const MAX_COMPARED = 24;

/**
 * Unties pictures that share a URL which is no size of them. One that a lazy image shows first is a placeholder, and
 * is dropped. Any other may be a fallback or their common original, so the pixels decide.
 */
export function withoutStandIns(sightings: readonly Sighting[]): readonly Sighting[] {
  const placeholders = sharedByStrangers(sightings, (stub, other) => other.role >= stub.role);
  const suspects = sharedByStrangers(sightings, (_, other) => !placeholders.has(other.url));
  if (placeholders.size === 0 && suspects.size === 0) return sightings;
  return sightings.flatMap((sighting) => {
    const real = sighting.same.filter(({ url }) => !placeholders.has(url));
    if (real.length === 0) {
      // A slide show may use its first picture as the placeholder of the rest.
      if (isShownAlone(sighting)) return sighting;
      return sighting.maybe.map((mention) => ({ ...sighting, same: [mention], maybe: [] }));
    }
    const { sure, unsure = [] } = Object.groupBy(real, ({ url }) => (suspects.has(url) ? "unsure" : "sure"));
    return sure ? { ...sighting, same: sure, maybe: [...sighting.maybe, ...unsure] } : { ...sighting, same: real };
  });
}

function isShownAlone({ same, maybe, doubtful, element }: Sighting): boolean {
  return !doubtful && element !== undefined && maybe.length === 0 && same.every(({ url }) => url === same[0]!.url);
}

/** The URLs that stand beside one picture here and beside another there. */
function sharedByStrangers(sightings: readonly Sighting[], counts: (stub: Mention, other: Mention) => boolean) {
  const standsFor = new Map<string, Set<string>>();
  const shared = new Set<string>();
  for (const { same } of sightings) {
    if (same.length < 2) continue;
    const compared = same.slice(0, MAX_COMPARED);
    for (const stub of compared) {
      if (stub.stated && stub.size! > 64) continue;
      const real = compared.filter((other) => other.url !== stub.url && counts(stub, other));
      if (real.length === 0 || real.some(({ url }) => areKin(url, stub.url))) continue;
      const known = standsFor.get(stub.url);
      if (!known) standsFor.set(stub.url, new Set(real.map(({ url }) => url)));
      else if (!real.some(({ url }) => known.has(url))) shared.add(stub.url);
    }
  }
  return shared;
}
