import type { ExportOptions } from "../settings/export.ts";
import type { ExportReport } from "./types.ts";

export type { ExportOptions } from "../settings/export.ts";
export type { ExportReport } from "./types.ts";

/** The lines of a `jsonl`, `csv`, `urls` or `fusker` export, without their line ends. */
export async function* exportLines(options: Omit<ExportOptions, "out">): AsyncGenerator<string> {
  const [{ planOf }, { linesOf }] = await Promise.all([import("./plan.ts"), import("./lists.ts")]);
  await using plan = await planOf(options);
  yield* linesOf(plan);
}

/** Writes an export of any format to `out`. It never overwrites a file, and takes back an export that it cannot finish. */
export async function exportTo(options: ExportOptions): Promise<ExportReport> {
  const [{ planOf }, { write }] = await Promise.all([import("./plan.ts"), import("./write.ts")]);
  await using plan = await planOf(options);
  return await write(plan);
}
