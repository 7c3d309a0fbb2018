import { availableParallelism } from "node:os";
import { parsePlan, type Race } from "./harness/plan.ts";
import { type Run, runContender } from "./harness/run.ts";
import { formatTable } from "./harness/table.ts";
import { startServer } from "./server/start.ts";

try {
  if (process.platform !== "linux")
    throw new Error("The race reads CPU time and memory from /proc, so it needs Linux.");
  const { races, rounds } = parsePlan(process.argv.slice(2));
  for (const contender of new Set(races.flatMap((race) => race.entrants))) contender.prepare?.();

  console.log(`Median of ${rounds}; ${availableParallelism()} ${process.arch} cores; Node ${process.version}`);
  for (const race of races) {
    const runs = await runRace(race, rounds);
    console.log(`\n### ${race.workload}\n\n${formatTable(runs)}`);
    if (runs.some((run) => run.failure)) process.exitCode = 1;
  }
} catch (error) {
  console.error(Error.isError(error) ? error.message : error);
  process.exitCode = 2;
}

async function runRace({ workload, entrants }: Race, rounds: number): Promise<Run[]> {
  await using served = await startServer(workload);
  const runs: Run[] = [];
  // Contenders take turns, so that a slow spell on the machine falls on all of them.
  for (let round = 1; round <= rounds; round++) {
    for (const contender of entrants) {
      const run = await runContender(contender, served);
      runs.push(run);
      const result = `${run.wallSeconds.toFixed(2)} s, ${run.found}/${run.expected} pictures`;
      console.error(`${workload} ${round}/${rounds} ${contender.name}: ${result}`);
      if (run.failure) console.error(`It ended with ${run.failure}, after this output:\n${run.output.slice(-2000)}`);
    }
  }
  return runs;
}
