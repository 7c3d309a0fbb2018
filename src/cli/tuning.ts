import { globSync, readFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { basename, dirname } from "node:path";
import { setFlagsFromString } from "node:v8";

// These change the whole process, so the library leaves them to its host.

const DECODING_NICENESS = 8;

let isTuned = false;

/** For when pictures have begun to flow. Any earlier, the flags would void the compile cache. */
export function tuneForPictures(): void {
  if (isTuned) return;
  isTuned = true;
  // Flags come and go with V8's versions, and it complains of one that it does not know.
  if (process.versions.v8.startsWith("14.")) collectLessOften();
  if (process.platform === "linux") decodeInSpareTime();
}

/** The bytes of every few hundred pictures would set off a collection of the whole heap, which does not hold them. */
function collectLessOften(): void {
  setFlagsFromString("--external-memory-accounted-in-global-limit");
  setFlagsFromString("--heap-growing-percent=200");
}

/** Pages then run ahead of their pictures, which leaves work for every moment in which the tabs wait for the site. */
function decodeInSpareTime(): void {
  const priority = Math.min(getPriority() + DECODING_NICENESS, constants.priority.PRIORITY_LOW);
  try {
    for (const name of globSync("/proc/self/task/*/comm"))
      if (/^lib(?:uv|vips)/.test(readFileSync(name, "utf8"))) setPriority(Number(basename(dirname(name))), priority);
  } catch {
    // A thread has ended meanwhile, or a sandbox forbids it. That costs only a little speed.
  }
}
