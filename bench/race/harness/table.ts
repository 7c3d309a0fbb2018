import type { Run } from "./run.ts";

export type Figure = "wallSeconds" | "cpuSeconds" | "peakBytes" | "requests" | "bytes";

/** A Markdown table of one workload: medians, but the worst run's recall and extras. */
export function formatTable(runs: readonly Run[]): string {
  const groups = [...Map.groupBy(runs, (run) => run.contender)];
  const [baseName, baseRuns] = groups[0]!;
  const header = ["Contender", "Wall s", "Range", "CPU s", "Peak MB", "Requests", "MB served", "Recall", "Extras"];

  const rows = groups.map(([name, own]) => {
    const walls = own.map((run) => run.wallSeconds);
    const ratio = median(own, "wallSeconds") / median(baseRuns, "wallSeconds");
    return [
      name,
      median(own, "wallSeconds").toFixed(2) + mark(own),
      `${Math.min(...walls).toFixed(1)}–${Math.max(...walls).toFixed(1)}`,
      median(own, "cpuSeconds").toFixed(1),
      (median(own, "peakBytes") / 1e6).toFixed(0),
      median(own, "requests").toFixed(0),
      (median(own, "bytes") / 1e6).toFixed(1),
      `${Math.min(...own.map((run) => run.found))}/${own[0]!.expected}`,
      String(Math.max(...own.map((run) => run.extras))),
      `${ratio.toFixed(2)}×${mark([...own, ...baseRuns])}`,
    ];
  });

  const table = markdown([...header, `Wall ÷ ${baseName}'s`], rows);
  return runs.every(isComplete) ? table : `${table}\n\n† Rests on a run that failed or lacked full recall.`;
}

export const isComplete = (run: Run): boolean => run.found === run.expected && !run.failure;

const mark = (runs: readonly Run[]): string => (runs.every(isComplete) ? "" : " †");

export function median(runs: readonly Run[], figure: Figure): number {
  const sorted = runs.map((run) => run[figure]).toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export function markdown(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]!.length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [header, rule, ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}
