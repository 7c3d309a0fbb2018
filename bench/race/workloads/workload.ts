import { join } from "node:path";

export const workloadNames = ["gallery", "blog", "list", "filter", "rerun"] as const;
export type WorkloadName = (typeof workloadNames)[number];

export type Resource = { readonly type: string; readonly body: Buffer; readonly immutable?: boolean };

export type Site = {
  /** Keyed by path, with the query string where it matters. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** The paths of the full-size pictures: the right answer. */
  readonly originals: readonly string[];
  /** The paths in the list of URLs, where it holds more than the originals. */
  readonly listed?: readonly string[];
  /** A cap on all sockets together. */
  readonly bytesPerSecond?: number;
};

/** 100 Mbit/s. */
export const CAPPED_BYTES_PER_SECOND = 12_500_000;

/** What every contender is asked for in the `filter` workload. */
export const FILTER_MIN_WIDTH = 4000;

export const generatedDir = join(import.meta.dirname, "../.generated");

export function parseWorkloadName(text: string): WorkloadName {
  const name = workloadNames.find((known) => known === text);
  if (!name) throw new Error(`There is no workload "${text}". Choose from ${workloadNames.join(", ")}.`);
  return name;
}
