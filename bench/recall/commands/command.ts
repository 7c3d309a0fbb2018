/** Runs a command. What it throws is a usage or set-up problem, for which the message is enough. */
export async function command(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 2;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Aborts on Ctrl-C, so that a command can stop the servers and tools that it started. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => controller.abort(new Error("Interrupted.")));
  return controller.signal;
}
