import { EXIT } from "./exit.ts";

const controller = new AbortController();

/** npm passes on a Ctrl-C that the terminal has already sent to us, so one press can arrive twice. */
const ECHO_MS = 500;
const GRACE_MS = 10_000;

export const interrupted: AbortSignal = controller.signal;

/** From now on a signal, or a reader that goes away, asks the work to stop. A second Ctrl-C does not wait for it. */
export function stopGently(): AbortSignal {
  let first: number | undefined;
  const stop = () => {
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit(EXIT.interrupted);
    controller.abort();
    setTimeout(() => process.exit(EXIT.interrupted), GRACE_MS).unref();
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, stop);
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => controller.abort());
  return interrupted;
}
