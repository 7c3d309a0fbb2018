import { parsePlan } from "./harness/plan.ts";
import { prepareRaces, runRace } from "./harness/rounds.ts";
import { formatTable } from "./harness/table.ts";

try {
  const plan = parsePlan(process.argv.slice(2));
  console.log(prepareRaces(plan));
  for (const race of plan.races) {
    const runs = await runRace(race, plan.rounds);
    console.log(`\n### ${race.workload}\n\n${formatTable(runs)}`);
    if (runs.some((run) => run.failure)) process.exitCode = 1;
  }
} catch (error) {
  console.error(Error.isError(error) ? error.message : error);
  process.exitCode = 2;
}
