import { availableParallelism } from "node:os";
import { startServer } from "../server/start.ts";
import type { Plan, Race } from "./plan.ts";
import { type Run, runContender } from "./run.ts";

/** Readies the contenders, and returns a line that states the conditions. */
export function prepareRaces({ races, rounds }: Plan): string {
  if (process.platform !== "linux")
    throw new Error("The race reads CPU time and memory from /proc, so it needs Linux.");
  for (const prepare of new Set(races.flatMap((race) => race.entrants).map(({ prepare }) => prepare))) prepare?.();
  return `Median of ${rounds}; ${availableParallelism()} ${process.arch} cores; Node ${process.version}`;
}

export async function runRace({ workload, entrants }: Race, rounds: number): Promise<Run[]> {
  await using served = await startServer(workload);
  const runs: Run[] = [];
  // Contenders take turns, so that a slow spell on the machine falls on all of them.
  for (let round = 1; round <= rounds; round++) {
    for (const contender of entrants) {
      for (const run of await runContender(contender, served)) {
        runs.push(run);
        const result = `${run.wallSeconds.toFixed(2)} s, ${run.found}/${run.expected} pictures`;
        console.error(`${workload} ${round}/${rounds} ${run.contender}: ${result}`);
        if (run.failure) console.error(`It ended with ${run.failure}, after this output:\n${run.output.slice(-2000)}`);
      }
    }
  }
  return runs;
}
