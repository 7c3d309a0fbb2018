import type { Run } from "./run-tool.ts";
import type { SavedImage } from "./saved-images.ts";
import type { Score } from "./score.ts";

export type Result = {
  readonly site: string;
  readonly tool: string;
  readonly run: Run;
  readonly saved: readonly SavedImage[];
  readonly score: Score;
};

function printRow(site: string, tool: string, figures: string[], note = ""): void {
  const columns = figures.map((figure, n) => figure.padStart(n < 3 ? 16 : 9));
  console.log(`${site.padEnd(32)} ${tool.padEnd(16)}${columns.join("")}  ${note}`.trimEnd());
}

function figuresOf(results: readonly Result[]): string[] {
  const sum = (measure: (result: Result) => number) => results.reduce((total, result) => total + measure(result), 0);
  const pictures = sum(({ score }) => score.pictures);
  const found = pictures - sum(({ score }) => score.missed.length);
  const extras = sum(({ score }) => score.extras.length);
  const furniture = sum(({ score }) => score.extras.filter(({ kind }) => kind === "furniture").length);
  const share = (count: number) => `${((100 * count) / pictures).toFixed(1)}%`.padStart(7);
  return [
    `${found}/${pictures}${share(found)}`,
    extras + share(extras),
    furniture + share(furniture),
    sum(({ run }) => run.seconds).toFixed(1),
  ];
}

export function printHeading(): void {
  printRow("site", "tool", ["recall", "extras", "furniture", "seconds"]);
}

export function printResult(result: Result, verbose: boolean): void {
  printRow(result.site, result.tool, figuresOf([result]), result.run.ending);
  if (!verbose) return;
  for (const url of result.score.missed) console.log(`    missed     ${url}`);
  for (const { kind, url } of result.score.extras) console.log(`    ${kind.padEnd(10)} ${url}`);
}

export function printTotals(results: readonly Result[]): void {
  console.log();
  for (const [tool, own] of Map.groupBy(results, (result) => result.tool)) {
    printRow(`total of ${own.length}`, tool, figuresOf(own));
  }
}

/** Says whether two tools saved the same files, on the sites where both ran. */
export function printAgreement(results: readonly Result[], first: string, second: string): void {
  const differences: string[] = [];
  let compared = 0;
  for (const [site, own] of Map.groupBy(results, (result) => result.site)) {
    const [one, other] = [first, second].map((tool) => own.find((result) => result.tool === tool));
    if (!one || !other) continue;
    compared++;
    for (const [has, lacks] of [
      [one, other],
      [other, one],
    ] as const) {
      const hashes = new Set(lacks.saved.map(({ sha256 }) => sha256));
      const alone = has.saved.filter(({ sha256 }) => !hashes.has(sha256));
      differences.push(...alone.map(({ path }) => `    ${site}: only ${has.tool} saved ${path}`));
    }
  }
  if (compared === 0) return;
  const verdict = differences.length === 0 ? "the same set on every site." : "different sets:";
  console.log([`\n${first} and ${second} saved ${verdict}`, ...differences].join("\n"));
}
