import { EXIT } from "./exit.ts";

const controller = new AbortController();
const searching = new AbortController();
let isSearching = false;

/** npm passes on a Ctrl-C that the terminal has already sent to us, so one press can arrive twice. */
const ECHO_MS = 500;
const GRACE_MS = 10_000;

export const interrupted: AbortSignal = controller.signal;

export const stopSearching: AbortSignal = searching.signal;

/** During a search, the first Ctrl-C ends only that, and what it found is saved however long that takes. */
export function noteSearching(isUnderWay: boolean): void {
  isSearching = isUnderWay;
}

/** From now on a signal, or a reader that goes away, asks the work to stop. A second Ctrl-C does not wait for it. */
export function stopGently(): AbortSignal {
  let first: number | undefined;
  const stop = (name: string) => {
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit(EXIT.interrupted);
    if (name === "SIGINT" && isSearching) return searching.abort();
    controller.abort();
    setTimeout(() => process.exit(EXIT.interrupted), GRACE_MS).unref();
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop(name));
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => controller.abort());
  return interrupted;
}
