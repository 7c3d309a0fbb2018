import { parseArgs } from "node:util";
import { parseWorkloadName, type WorkloadName, workloadNames } from "../workloads/workload.ts";
import { type Contender, contenders } from "./contenders.ts";

export type Race = { readonly workload: WorkloadName; readonly entrants: readonly Contender[] };
export type Plan = { readonly races: readonly Race[]; readonly rounds: number };

export function parsePlan(args: string[]): Plan {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { runs: { type: "string", default: "3" }, only: { type: "string" } },
  });

  const rounds = Number(values.runs);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--runs needs a count from 1 up, not "${values.runs}".`);

  const known = [...new Set(contenders.map(({ name }) => name))];
  const chosen = values.only?.split(",") ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no contender "${unknown}". Choose from ${known.join(", ")}.`);

  const races = (positionals.length > 0 ? positionals.map(parseWorkloadName) : workloadNames)
    .map((workload) => ({
      workload,
      entrants: contenders.filter(({ name, workloads }) => chosen.includes(name) && workloads.includes(workload)),
    }))
    .filter(({ entrants }) => entrants.length > 0);
  if (races.length === 0) throw new Error("No chosen contender runs on these workloads. Widen --only.");
  return { races, rounds };
}
