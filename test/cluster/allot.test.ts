import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allot, QUANTUM_MS, type Share } from "../../src/cluster/hosts/allot.ts";

const SEEDED = { seed: 1, numRuns: 300 };

/** One worker's look at the database, with none of its requests under way. */
function settle(shares: Share[], index: number, most: number, wanted: number, now: number): void {
  const own = { ...shares[index]!, wanted };
  const { granted, since } = allot(most, own, shares.toSpliced(index, 1), now);
  shares[index] = { ...own, held: granted, since };
}

const crowd = (count: number): Share[] =>
  Array.from({ length: count }, (_, shift) => ({ shift, held: 0, wanted: 0, since: 0 }));

test("in whatever order workers ask, they never hold more than the host's slots", () => {
  const asks = fc.array(fc.tuple(fc.nat(4), fc.nat(8), fc.nat(QUANTUM_MS)), { maxLength: 60, size: "max" });
  const property = fc.property(fc.integer({ min: 1, max: 8 }), asks, (most, list) => {
    const shares = crowd(5);
    let now = 0;
    for (const [index, wanted, pause] of list) {
      settle(shares, index, most, wanted, (now += pause));
      expect(shares.reduce((sum, { held }) => sum + held, 0)).toBeLessThanOrEqual(most);
    }
  });
  fc.assert(property, SEEDED);
});

test("every worker that keeps asking gets a slot, also where there are more workers than slots", () => {
  const property = fc.property(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 2, max: 12 }), (most, count) => {
    const [shares, served] = [crowd(count), new Set<number>()];
    for (let now = 0; now < 2 * count * QUANTUM_MS; now += 100) {
      for (const index of shares.keys()) settle(shares, index, most, most, now);
      for (const { shift, held } of shares) if (held > 0) served.add(shift);
    }
    expect(served.size).toBe(count);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
});
