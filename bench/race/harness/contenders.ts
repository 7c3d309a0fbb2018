import { join } from "node:path";
import type { ServedWorkload } from "../server/start.ts";
import { type WorkloadName, workloadNames } from "../workloads/workload.ts";
import { bowerbirdBin, buildBowerbird } from "./bowerbird.ts";

export type Contender = {
  readonly name: string;
  readonly workloads: readonly WorkloadName[];
  readonly prepare?: () => void;
  nodeArguments(served: ServedWorkload, dir: string): string[];
};

const peer = (file: string): string => join(import.meta.dirname, "../peers", file);

/** Ratios are taken against the first of these that runs. */
export const contenders: readonly Contender[] = [
  {
    name: "bowerbird",
    workloads: workloadNames,
    prepare: buildBowerbird,
    nodeArguments: ({ target }, dir) => [bowerbirdBin(), target, "-o", dir, "-f", "0", "--per-host", "32"],
  },
  {
    name: "floor",
    workloads: workloadNames,
    nodeArguments: ({ listFile }, dir) => [peer("floor.ts"), listFile, dir],
  },
  {
    name: "crawlee-playwright",
    workloads: ["gallery"],
    nodeArguments: ({ target }, dir) => [peer("crawlee-playwright.ts"), target, dir],
  },
  {
    name: "crawlee-adaptive",
    workloads: ["blog"],
    nodeArguments: ({ target }, dir) => [peer("crawlee-adaptive.ts"), target, dir],
  },
  {
    name: "crawlee-adaptive-no-sampling",
    workloads: ["blog"],
    nodeArguments: ({ target }, dir) => [peer("crawlee-adaptive.ts"), target, dir, "no-sampling"],
  },
  {
    name: "crawlee-cheerio",
    workloads: ["blog"],
    nodeArguments: ({ target }, dir) => [peer("crawlee-cheerio.ts"), target, dir],
  },
];
