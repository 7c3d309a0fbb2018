import { join } from "node:path";

export const workloadNames = ["gallery", "blog", "list"] as const;
export type WorkloadName = (typeof workloadNames)[number];

export type Resource = { readonly type: string; readonly body: Buffer; readonly immutable?: boolean };

export type Site = {
  /** Keyed by path, with the query string where it matters. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** The paths of the full-size pictures: the right answer. */
  readonly originals: readonly string[];
};

export const generatedDir = join(import.meta.dirname, "../.generated");

export function parseWorkloadName(text: string): WorkloadName {
  const name = workloadNames.find((known) => known === text);
  if (!name) throw new Error(`There is no workload "${text}". Choose from ${workloadNames.join(", ")}.`);
  return name;
}
