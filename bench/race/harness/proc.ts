// Reads Linux's /proc; the fields are described in proc(5).
import { readdirSync, readFileSync } from "node:fs";

/** USER_HZ, the unit of times in /proc. */
const TICKS_PER_SECOND = 100;

export type ProcessStat = {
  readonly pid: number;
  readonly parent: number;
  readonly ownCpuSeconds: number;
  /** Of descendants that have ended and were waited for. */
  readonly reapedCpuSeconds: number;
};

export function readStat(pid: number): ProcessStat | undefined {
  const text = readUnlessGone(`/proc/${pid}/stat`);
  if (!text) return undefined;
  // Field 2 is the command's name in brackets, and may hold spaces.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    pid,
    parent: field(4),
    ownCpuSeconds: (field(14) + field(15)) / TICKS_PER_SECOND,
    reapedCpuSeconds: (field(16) + field(17)) / TICKS_PER_SECOND,
  };
}

export function readTree(root: number): ProcessStat[] {
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => readStat(Number(name)) ?? []);
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/** Proportional set size: a page that several processes share is split between them. */
export function readPssBytes(pid: number): number {
  const kibibytes = /^Pss:\s+(\d+)/m.exec(readUnlessGone(`/proc/${pid}/smaps_rollup`) ?? "")?.[1];
  return Number(kibibytes ?? 0) * 1024;
}

function readUnlessGone(path: string): string | undefined {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return undefined;
  }
}
