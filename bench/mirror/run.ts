import { parseArgs } from "node:util";
import { againstWget2 } from "./against-wget2.ts";
import { longQueue } from "./long-queue.ts";
import { threeMirrors } from "./three-mirrors.ts";
import type { Workload } from "./workload.ts";

const WORKLOADS: Record<string, Workload> = { wget2: againstWget2, mirrors: threeMirrors, queue: longQueue };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, scale: { type: "string", default: "1" } },
});
const options = { runs: Number(values.runs), scale: Number(values.scale) };
const names = positionals.length > 0 ? positionals : Object.keys(WORKLOADS);
if (!names.every((name) => Object.hasOwn(WORKLOADS, name)) || !(options.runs >= 1 && options.scale > 0)) {
  console.error(`Usage: node bench/mirror/run.ts [${Object.keys(WORKLOADS).join("] [")}] [--runs 3] [--scale 1]`);
  process.exit(2);
}

console.log("| Measure | Result | Goal | Met |\n| --- | --- | --- | --- |");
for (const name of names) {
  for await (const { what, result, goal, met } of WORKLOADS[name]!(options)) {
    console.log(`| ${what} | ${result} | ${goal} | ${met ? "yes" : "no"} |`);
    if (!met) process.exitCode = 1;
  }
}
