import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { goals } from "./race/harness/goals.ts";
import { parsePlan } from "./race/harness/plan.ts";
import { prepareRaces, runRace } from "./race/harness/rounds.ts";
import { formatVerdicts, judge, type Verdict } from "./race/harness/verdicts.ts";

try {
  const { values, positionals: recallOptions } = parseArgs({
    allowPositionals: true,
    allowNegative: true,
    options: {
      runs: { type: "string", default: "3" },
      workloads: { type: "string" },
      recall: { type: "boolean", default: true },
    },
  });
  const allMet = await printRaces(values.runs, values.workloads?.split(",") ?? []);
  const recallRan = !values.recall || printRecall(recallOptions);
  process.exitCode = allMet && recallRan ? 0 : 1;
} catch (error) {
  console.error(Error.isError(error) ? error.message : error);
  process.exitCode = 2;
}

async function printRaces(runs: string, workloads: string[]): Promise<boolean> {
  const { races: open, rounds } = parsePlan(["--runs", runs, ...workloads]);
  const races = open.map(({ workload, entrants }) => {
    const ownGoals = goals.filter((goal) => goal.workload === workload);
    const needed = ["bowerbird", ...ownGoals.map(({ rival }) => rival)];
    return { workload, ownGoals, entrants: entrants.filter(({ name }) => needed.includes(name)) };
  });
  await import("./race/install.ts");
  const conditions = prepareRaces({ races, rounds });

  const verdicts: Verdict[] = [];
  for (const race of races) {
    const results = await runRace(race, rounds);
    verdicts.push(...race.ownGoals.map((goal) => judge(goal, results)));
  }
  console.log(`## Races\n\n${conditions}\n\n${formatVerdicts(verdicts)}`);
  return verdicts.every(({ isMet }) => isMet);
}

function printRecall(options: string[]): boolean {
  console.log("\n## Recall\n");
  const cwd = join(import.meta.dirname, "recall");
  const { status, error } = spawnSync("npm", ["run", "--silent", "recall", "--", ...options], {
    cwd,
    stdio: "inherit",
  });
  if (error) throw error;
  return status === 0;
}
