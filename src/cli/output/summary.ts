import type { Report } from "../../index.ts";
import {
  bytes,
  commonestFirst,
  duration,
  explain,
  howToGoOn,
  number,
  plural,
  reasonTable,
  shellWord,
} from "./format.ts";
import { safe } from "./safe-text.ts";

type Seed = Report["seeds"][number];

const SEEDS_SHOWN = 25;

/** Where the files are, or why there are none, and what to do about the rest. */
export function summarize(report: Report, isDry = false): string[] {
  if (isDry) return dryRunSummary(report).map(safe);
  if (report.shared === "part") return workerSummary(report).map(safe);
  return [
    ...(report.mirrored ? mirrorOutcome(report) : [...outcome(report), ...bySeed(report.seeds)]),
    ...reasonTable("Skipped", report.skipped),
    ...reasonTable("Failed", report.failed),
    ...reasonTable("Links left out", report.leftOut),
    ...ending(report),
  ].map(safe);
}

/** How the job as a whole has fared is for status to tell. */
function workerSummary({ saved, bytes: size, pages, seconds, ended, limit }: Report): string[] {
  const end = {
    finished: "The job is done.",
    limit: `The job stopped at ${limit ?? "a limit"}.`,
    "max-errors": "The job stopped after too many failures in a row (--max-errors).",
    interrupted: "Interrupted. Any other workers go on, and bowerbird worker joins them.",
    "disk-full": "It stopped because the disk is full.",
  }[ended];
  return [
    `This worker saved ${plural(saved, "picture")} (${bytes(size)}) and read ${plural(pages, "page")} in ${duration(seconds)}.`,
    end,
  ];
}

function dryRunSummary(report: Report): string[] {
  const { "dry-run": taken = 0, ...skipped } = report.skipped;
  const effort = `from ${plural(report.pages, "page")} in ${duration(report.seconds)}`;
  const troubled = report.seeds.filter(({ problem }) => problem);
  return [
    `Would save ${plural(taken, "picture")} ${effort}${report.ended === "finished" ? "" : ", before it stopped"}.`,
    ...(report.duplicates > 0 ? [`${number(report.duplicates)} more would add nothing new.`] : []),
    ...troubled.slice(0, SEEDS_SHOWN).map((seed) => `  ${seed.url}: ${describeSeed(seed)}`),
    ...reasonTable("Skipped", skipped),
    ...reasonTable("Failed", report.failed),
    ...reasonTable("Links left out", report.leftOut),
    ...(taken > 0 ? [`To save them: bowerbird resume ${shellWord(report.dir)}`] : []),
  ];
}

function outcome(report: Report): string[] {
  const { saved, duplicates, dir } = report;
  const effort = `from ${plural(report.pages, "page")} in ${duration(report.seconds)}`;
  const already = `${plural(duplicates, "picture")} ${duplicates === 1 ? "was" : "were"} already`;
  if (saved > 0) {
    const line = `Saved ${plural(saved, "picture")} (${bytes(report.bytes)}) ${effort} to ${dir}`;
    return duplicates > 0 ? [line, `${already} there.`] : [line];
  }
  return [duplicates > 0 ? `Saved nothing new ${effort}: ${already} in ${dir}` : `Saved no pictures ${effort}.`];
}

function mirrorOutcome({ saved, bytes: size, duplicates, pages, seconds, failed, seeds, dir }: Report): string[] {
  const errors = commonestFirst(failed).reduce((sum, [, count]) => sum + count, 0);
  const effort = `from ${plural(pages, "listing")} in ${duration(seconds)}`;
  const troubled = seeds.filter(({ problem }) => problem).slice(0, SEEDS_SHOWN);
  return [
    `Saved ${plural(saved, "file")} (${bytes(size)}) ${effort} to ${dir}: ${number(duplicates)} up to date already, ${plural(errors, "error")}`,
    ...troubled.map((seed) => `  ${seed.url}: ${describeSeed(seed)}`),
  ];
}

function bySeed(seeds: readonly Seed[]): string[] {
  const rank = (seed: Seed) => (seed.problem ? 0 : seed.saved + seed.duplicates === 0 ? 1 : 2);
  // For a lone seed that went well, the first line has said it all.
  if (seeds.length === 1 && seeds.every((seed) => rank(seed) === 2)) return [];
  const shown = seeds.length > SEEDS_SHOWN ? seeds.toSorted((a, b) => rank(a) - rank(b)).slice(0, SEEDS_SHOWN) : seeds;
  const lines = shown.map((seed) => `  ${seed.url}: ${describeSeed(seed)}`);
  const more = seeds.length - shown.length;
  if (more === 0) return lines;
  const [failed, empty, fruitful] = [0, 1, 2].map((each) => number(seeds.filter((seed) => rank(seed) === each).length));
  return [
    `Of ${plural(seeds.length, "target")}, ${fruitful} gave pictures, ${empty} gave none and ${failed} failed:`,
    ...lines,
    `  and ${plural(more, "more target")}; --json lists them all`,
  ];
}

function describeSeed({ problem, saved, duplicates, pages, skipped, failed }: Seed): string {
  if (problem) return problem.detail ? `${explain(problem.reason)}: ${problem.detail}` : explain(problem.reason);
  if (saved > 0) return `${plural(saved, "picture")} from ${plural(pages, "page")}`;
  if (duplicates > 0) return `nothing new, ${number(duplicates)} already saved`;
  const [commonest] = [...commonestFirst(failed), ...commonestFirst(skipped)];
  if (commonest) return `nothing saved, ${number(commonest[1])} ${explain(commonest[0])}`;
  return pages > 0 ? `nothing saved from ${plural(pages, "page")}` : "no page was read";
}

function ending(report: Report): string[] {
  const { ended, limit, pending, dir } = report;
  const why = {
    finished: "",
    limit: `Stopped at ${limit ?? "a limit"}. `,
    "max-errors": "Stopped after too many failures in a row (--max-errors). ",
    interrupted: "Interrupted. ",
    "disk-full": "Stopped because the disk is full. ",
  }[ended];
  const resume = howToGoOn(report.shared ? undefined : dir);
  if (pending > 0) return [`${why}To go on with ${plural(pending, "URL")}: ${resume}`];
  if (commonestFirst(report.failed).length > 0) return [`${why}To try again what failed: ${resume}`];
  if (why) return [why.trim()];
  const foundNone = report.pages > 0 && report.saved + report.duplicates + commonestFirst(report.skipped).length === 0;
  if (!foundNone || !report.ok) return [];
  if (report.mirrored) return ["The listings showed no files. If they do in a browser, try --render always."];
  return [
    `The pages showed no pictures. If they do in a browser, try --render always, --click or bowerbird login, and check any --within.`,
  ];
}
