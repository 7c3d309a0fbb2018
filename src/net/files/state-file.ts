import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** A state that cannot be read is no state: the transfer starts again. */
export function readState<T>(path: string): T | undefined {
  // Most files have none, and asking is cheaper than an exception.
  if (!existsSync(path)) return undefined;
  try {
    return (JSON.parse(readFileSync(path, "utf8")) as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeState(path: string, state: object): void {
  writeFileSync(`${path}.new`, JSON.stringify(state));
  renameSync(`${path}.new`, path);
}
