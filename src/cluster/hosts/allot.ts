/** One shift's part in a host's slots. `since` is when it began to wait, or last went to the back of the line. */
export type Share = { readonly shift: number; readonly held: number; readonly wanted: number; readonly since: number };

/** Where there are more workers than slots, each keeps its own for this long before the next has them. */
export const QUANTUM_MS = 1000;

/**
 * How many of a host's `most` slots a shift may use from now on, and its place in the line. Slots are dealt out one
 * at a time to those who want them, but none is taken before its last holder has given it up.
 */
export function allot(
  most: number,
  own: Share,
  others: readonly Share[],
  now: number,
): { granted: number; since: number } {
  const rivals = others.filter(({ wanted }) => wanted > 0);
  const isDue = rivals.length >= most && own.held > 0 && now - own.since > QUANTUM_MS;
  const line = [...rivals, { ...own, since: isDue ? now : own.since }].toSorted(
    (a, b) => a.since - b.since || a.shift - b.shift,
  );
  // What no one wants is shared out too, so that a shift need not ask again as its work grows.
  const spare = Math.max(0, most - line.reduce((sum, { wanted }) => sum + wanted, 0));
  const fair = dealtTo(own.shift, most, line) + (own.wanted > 0 ? Math.floor(spare / line.length) : 0);
  const free = most - others.reduce((sum, { held }) => sum + held, 0);
  const granted = Math.max(0, Math.min(fair, free));
  return { granted, since: isDue ? now : own.since };
}

function dealtTo(shift: number, most: number, line: readonly Share[]): number {
  let [left, dealt] = [most, 0];
  for (let round = 1; left > 0 && line.some(({ wanted }) => wanted >= round); round++) {
    const takers = line.filter(({ wanted }) => wanted >= round).slice(0, left);
    left -= takers.length;
    if (takers.some((taker) => taker.shift === shift)) dealt++;
  }
  return dealt;
}
