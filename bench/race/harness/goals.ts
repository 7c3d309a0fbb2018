import type { WorkloadName } from "../workloads/workload.ts";
import { FIRST_RUN, type Run } from "./run.ts";
import { median } from "./table.ts";

/** A demand besides the time. */
type Condition = {
  readonly target: string;
  judge(own: readonly Run[], rival: readonly Run[]): { readonly measured: string; readonly holds: boolean };
};

export type Goal = {
  readonly workload: WorkloadName;
  readonly title: string;
  readonly rival: string;
  /** The least that the rival's wall time divided by bowerbird's may be. */
  readonly speedUp: number;
  readonly condition?: Condition;
};

/** Rounds down, so that a near miss never reads as the target. */
export const formatRatio = (ratio: number): string => `${(Math.floor(ratio * 100) / 100).toFixed(2)}×`;

const lessMemory: Condition = {
  target: "less memory",
  judge(own, rival) {
    const holds = median(own, "peakBytes") < median(rival, "peakBytes");
    return { measured: holds ? "less memory" : "no less memory", holds };
  },
};

const fewerBytes = (factor: number): Condition => ({
  target: `${factor}× in bytes`,
  judge(own, rival) {
    const ratio = median(rival, "bytes") / median(own, "bytes");
    return { measured: `${formatRatio(ratio)} in bytes`, holds: ratio >= factor };
  },
});

const noPictureFetched: Condition = {
  target: "0 fetched again",
  judge(own) {
    const fetched = Math.max(...own.map((run) => run.pictureRequests));
    return { measured: `${fetched} fetched again`, holds: fetched === 0 };
  },
};

export const goals: readonly Goal[] = [
  {
    workload: "gallery",
    title: "Client-rendered gallery",
    rival: "crawlee-playwright",
    speedUp: 2.5,
    condition: lessMemory,
  },
  { workload: "blog", title: "Server-rendered blog", rival: "crawlee-adaptive", speedUp: 2.2 },
  { workload: "blog", title: "Server-rendered blog", rival: "crawlee-cheerio", speedUp: 1.1 },
  { workload: "list", title: "List of image URLs", rival: "floor", speedUp: 0.9 },
  {
    workload: "filter",
    title: "Size filter, capped line",
    rival: "download-then-check",
    speedUp: 5,
    condition: fewerBytes(5),
  },
  { workload: "rerun", title: "Second run, capped line", rival: FIRST_RUN, speedUp: 5, condition: noPictureFetched },
];
