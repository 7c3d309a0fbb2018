import { formatRatio, type Goal } from "./goals.ts";
import type { Run } from "./run.ts";
import { type Figure, isComplete, markdown, median } from "./table.ts";

export type Verdict = {
  readonly goal: Goal;
  readonly own: readonly Run[];
  readonly rival: readonly Run[];
  readonly measured: string;
  readonly isMet: boolean;
};

/** `runs` are those of the goal's workload. */
export function judge(goal: Goal, runs: readonly Run[]): Verdict {
  const own = runs.filter((run) => run.contender === "bowerbird");
  const rival = runs.filter((run) => run.contender === goal.rival);
  const speedUp = median(rival, "wallSeconds") / median(own, "wallSeconds");
  const besides = goal.condition?.judge(own, rival);
  // A rival that misses pictures has only done less work, but one that failed may have hung.
  const isSound = own.every((run) => isComplete(run) && run.extras === 0) && rival.every((run) => !run.failure);
  return {
    goal,
    own,
    rival,
    measured: phrase(formatRatio(speedUp), besides?.measured, isSound ? undefined : "with a faulty run"),
    isMet: isSound && speedUp >= goal.speedUp && (besides?.holds ?? true),
  };
}

export function formatVerdicts(verdicts: readonly Verdict[]): string {
  const header = ["Workload", "Against", "Measured", "Target", "Met", "Wall s", "CPU s", "Peak MB", "MB served"];
  const rows = verdicts.map(({ goal, own, rival, measured, isMet }) => {
    const pair = (figure: Figure, unit: number, digits: number): string =>
      [own, rival].map((runs) => (median(runs, figure) / unit).toFixed(digits)).join(" / ");
    const missed = Math.max(...rival.map((run) => run.expected - run.found));
    return [
      goal.title,
      phrase(goal.rival, missed > 0 ? `${missed} pictures short` : undefined),
      measured,
      phrase(`${goal.speedUp}×`, goal.condition?.target),
      isMet ? "yes" : "no",
      pair("wallSeconds", 1, 2),
      pair("cpuSeconds", 1, 1),
      pair("peakBytes", 1e6, 0),
      pair("bytes", 1e6, 1),
    ];
  });
  return `${markdown(header, rows)}\n\nEach pair is bowerbird's figure, then its rival's.`;
}

const phrase = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(", ");
