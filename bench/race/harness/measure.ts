import { spawn } from "node:child_process";
import { once } from "node:events";
import { readPssBytes, readStat, readTree } from "./proc.ts";

const SAMPLE_MS = 100;
/** Reading PSS walks a process's page tables, so it is done less often. */
const SAMPLES_PER_MEMORY_READING = 5;
const TIME_LIMIT_MS = 300_000;

export type Measurement = {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
  /** How the process ended, unless with status 0. */
  readonly failure: string | undefined;
};

/** Runs Node to its end, with its output going to the file descriptor `log`. */
export async function measureNode(args: string[], cwd: string, log: number): Promise<Measurement> {
  const reapedCpu = (): number => readStat(process.pid)?.reapedCpuSeconds ?? 0;
  const reapedBefore = reapedCpu();
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    stdio: ["ignore", log, log],
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
  });

  let samples = 0;
  let sampledCpu = 0;
  let peakBytes = 0;
  using _sampler = setInterval(() => {
    const tree = readTree(child.pid ?? -1);
    sampledCpu = Math.max(sampledCpu, sum(tree.map((stat) => stat.ownCpuSeconds + stat.reapedCpuSeconds)));
    if (samples++ % SAMPLES_PER_MEMORY_READING === 0) {
      peakBytes = Math.max(peakBytes, sum(tree.map(({ pid }) => readPssBytes(pid))));
    }
  }, SAMPLE_MS);

  await once(child, "exit");
  return {
    wallSeconds: (performance.now() - startedAt) / 1000,
    // Both can only fall short. The kernel's total lacks processes that nobody waited for, as happens
    // to Chromium's helpers; the samples lack the last moments.
    cpuSeconds: Math.max(reapedCpu() - reapedBefore, sampledCpu),
    peakBytes,
    failure: child.exitCode === 0 ? undefined : (child.signalCode ?? `exit ${child.exitCode}`),
  };
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
