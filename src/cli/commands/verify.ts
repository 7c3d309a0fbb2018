import { Command } from "commander";
import type { FileFault, VerifyReport } from "../../index.ts";
import { EXIT } from "../exit.ts";
import { number, plural, shellWord } from "../output/format.ts";
import { print } from "../output/print.ts";
import { jsonLine, safe } from "../output/safe-text.ts";
import { takePlace } from "../place.ts";

export const verify = new Command("verify")
  .description("Check every file against the catalog")
  .option("--repair", "Fetch missing and changed files again; a changed file is kept under another name")
  .option("--json", "Print it as JSON");

const placeOf = takePlace(verify, "The folder of an earlier run");

verify.action(async (dir: string | undefined, { repair, json }: { repair?: boolean; json?: boolean }) => {
  const place = placeOf(dir);
  const report = await (await import("../../index.ts")).verify({ ...place, repair });
  for (const line of json
    ? [jsonLine(report)]
    : describe(report, repair === true, place.cluster !== undefined).map(safe))
    await print(line);
  if (!report.ok) process.exitCode = EXIT.failed;
});

function describe(
  { dir, ok, checked, missing, changed, unknown }: VerifyReport,
  triedRepair: boolean,
  isShared: boolean,
): string[] {
  const counts = Object.entries({ missing, changed, unknown }).map(([name, { length }]) => `${number(length)} ${name}`);
  const repaired = [...missing, ...changed].filter((fault) => fault.repaired).length;
  return [
    ...missing.map((fault) => `missing  ${describeFault(fault)}`),
    ...changed.map((fault) => `changed  ${describeFault(fault)}`),
    ...unknown.map((path) => `unknown  ${path}`),
    `Checked ${plural(checked, "file")} in ${dir}: ${counts.join(", ")}${triedRepair ? `; ${number(repaired)} repaired` : ""}`,
    ...(ok || triedRepair
      ? []
      : [`To fetch them again: bowerbird verify --repair ${isShared ? "--cluster <url>" : shellWord(dir)}`]),
  ];
}

function describeFault({ path, repaired, keptAs, detail }: FileFault): string {
  if (repaired) return `${path}: fetched again${keptAs === undefined ? "" : `; yours is now ${keptAs}`}`;
  return detail === undefined ? path : `${path}: not repaired, as ${detail}`;
}
