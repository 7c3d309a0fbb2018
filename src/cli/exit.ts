export const EXIT = { ok: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** Leaves once the output is written: `process.exit` alone drops what a slow pipe has not taken yet. */
export async function flushAndExit(): Promise<never> {
  const streams = [process.stdout, process.stderr];
  await Promise.all(streams.map((stream) => new Promise((done) => stream.write("", done))));
  process.exit();
}
