const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The result of `work`, or that of `onLate` once `seconds` have passed. The work itself is not stopped. */
export async function within<T>(seconds: number, work: Promise<T>, onLate: () => T): Promise<T> {
  const late = Promise.withResolvers<void>();
  using _timer = setTimeout(late.resolve, Math.min(seconds * 1000, LONGEST_TIMER_MS));
  return await Promise.race([work, late.promise.then(onLate)]);
}
