import { join } from "node:path";
import type { ServedWorkload } from "../server/start.ts";
import { FILTER_MIN_WIDTH, type WorkloadName } from "../workloads/workload.ts";
import { bowerbirdBin, buildBowerbird } from "./bowerbird.ts";

export type Contender = {
  readonly name: string;
  readonly workloads: readonly WorkloadName[];
  readonly prepare?: () => void;
  /** Times a second run, in the folder that the first left. */
  readonly runsAgain?: boolean;
  nodeArguments(served: ServedWorkload, dir: string): string[];
};

const peer = (file: string): string => join(import.meta.dirname, "../peers", file);

const bowerbirdArguments = ({ target }: ServedWorkload, dir: string): string[] => [
  bowerbirdBin(),
  target,
  "-o",
  dir,
  "-f",
  "0",
  "--per-host",
  "32",
];

/** Ratios are taken against the first of these that runs. */
export const contenders: readonly Contender[] = [
  {
    name: "bowerbird",
    workloads: ["gallery", "blog", "list"],
    prepare: buildBowerbird,
    nodeArguments: bowerbirdArguments,
  },
  {
    name: "bowerbird",
    workloads: ["filter"],
    prepare: buildBowerbird,
    nodeArguments: (served, dir) => [...bowerbirdArguments(served, dir), "--min-width", String(FILTER_MIN_WIDTH)],
  },
  {
    name: "bowerbird",
    workloads: ["rerun"],
    prepare: buildBowerbird,
    runsAgain: true,
    nodeArguments: bowerbirdArguments,
  },
  {
    name: "floor",
    workloads: ["gallery", "blog", "list"],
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
  {
    name: "download-then-check",
    workloads: ["filter"],
    nodeArguments: ({ listFile }, dir) => [peer("download-then-check.ts"), listFile, dir],
  },
];
