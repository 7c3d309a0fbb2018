// A key has one bit for each of a fixed set of patterns: whether the picture's broad shapes agree with that pattern.
// Scaling flips only bits that were close to a tie, so those are the ones that a search varies.
// Catalogs store the keys, so a change here needs a migration.
import { PRINT_SIZE } from "./fingerprint-layout.ts";

const SIDE = PRINT_SIZE.width;
const WAVES = 8;
const BITS = 28;
const PROBES = 48;
/** Without a margin, compression noise would pick every bit of a nearly blank picture. */
const NOISE = 300;

const COSINES = Float32Array.from({ length: WAVES * SIDE }, (_, i) =>
  Math.cos((Math.PI * Math.floor(i / SIDE) * ((i % SIDE) + 0.5)) / SIDE),
);

/** Each pattern mixes all the waves, as single ones would all tie on a symmetric picture. */
const PATTERNS = (() => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  // Finer waves are weaker in photographs. Unweighted, a bright sky would decide most bits.
  const weight = (wave: number) => Math.hypot(wave % WAVES, Math.floor(wave / WAVES));
  return Array.from({ length: BITS }, () => Float32Array.from({ length: WAVES ** 2 }, (_, i) => random() * weight(i)));
})();

/** A new file's keys are searched, and then its own is stored. */
let latest: { fingerprint: Uint8Array; scores: number[] } | undefined;

function agreements(fingerprint: Uint8Array): number[] {
  if (latest?.fingerprint !== fingerprint) latest = { fingerprint, scores: measureAgreements(fingerprint) };
  return latest.scores;
}

function measureAgreements(fingerprint: Uint8Array): number[] {
  const waves = new Float64Array(WAVES ** 2);
  for (let y = 0; y < SIDE; y++) {
    for (let across = 0; across < WAVES; across++) {
      let sum = 0;
      for (let x = 0; x < SIDE; x++)
        sum += (fingerprint[y * SIDE + x]! - fingerprint[0]!) * COSINES[across * SIDE + x]!;
      for (let down = 0; down < WAVES; down++) waves[down * WAVES + across]! += sum * COSINES[down * SIDE + y]!;
    }
  }
  return PATTERNS.map((pattern) => {
    let sum = -NOISE;
    for (let i = 0; i < waves.length; i++) sum += pattern[i]! * waves[i]!;
    return sum;
  });
}

const toKey = (scores: number[]) => scores.reduce((key, score, bit) => (score > 0 ? key | (1 << bit) : key), 0);

/** The integer under which a file is indexed. */
export function lookupKey(fingerprint: Uint8Array): number {
  return toKey(agreements(fingerprint));
}

/** The keys that a scaled copy could have, the likeliest first. */
export function nearbyKeys(fingerprint: Uint8Array): number[] {
  const scores = agreements(fingerprint);
  const flips = scores.map((score, bit) => ({ bit, cost: Math.abs(score) })).sort((a, b) => a.cost - b.cost);
  let best = [{ key: toKey(scores), cost: 0 }];
  for (const flip of flips) {
    if (best.length === PROBES && flip.cost >= best.at(-1)!.cost) break;
    // Both lists are in order of cost, so one pass merges them.
    const merged = [];
    for (let kept = 0, flipped = 0; merged.length < PROBES && flipped < best.length;) {
      const { key, cost } = best[flipped]!;
      if (kept < best.length && best[kept]!.cost <= cost + flip.cost) {
        merged.push(best[kept++]!);
      } else {
        merged.push({ key: key ^ (1 << flip.bit), cost: cost + flip.cost });
        flipped++;
      }
    }
    best = merged;
  }
  return best.map(({ key }) => key);
}
