import { readTree } from "../race/harness/proc.ts";

/** Of a process and all below it, those that have ended too. */
export function cpuSeconds(pid: number): number {
  return readTree(pid).reduce((sum, { ownCpuSeconds, reapedCpuSeconds }) => sum + ownCpuSeconds + reapedCpuSeconds, 0);
}
