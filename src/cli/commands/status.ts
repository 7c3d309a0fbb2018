import { Command } from "commander";
import type { Status } from "../../index.ts";
import { bytes, commonestFirst, number, plural, reasonTable, shellWord } from "../output/format.ts";
import { print } from "../output/print.ts";
import { hideHeaderValues, jsonLine, safe, withoutSecrets } from "../output/safe-text.ts";

type Job = Status["jobs"][number];

export const status = new Command("status")
  .description("Show what a folder holds, and what is left to do")
  .argument("<dir>", "The folder of a run, which may still be going")
  .option("--json", "Print it as JSON")
  .action(async (dir: string, { json }: { json?: boolean }) => {
    const library = await import("../../index.ts");
    const found = await library.status(dir);
    hideHeaderValues(library.storedHeaders(dir));
    await print(...(json ? [jsonLine(found, withoutSecrets)] : describe(found).map(safe)));
  });

function describe({ dir, files, bytes: size, running, jobs }: Status): string[] {
  const lines = [`${plural(files, "file")} (${bytes(size)}) in ${dir}`, ...jobs.flatMap(describeJob)];
  if (running) return [...lines, "", "A run is at work here now."];
  return jobs.some(hasWork) ? [...lines, "", `To go on: bowerbird resume ${shellWord(dir)}`] : lines;
}

function describeJob({ command, seeds, finished, pages, pictures }: Job): string[] {
  const more = seeds.length > 3 ? ` and ${number(seeds.length - 3)} more` : "";
  const parts: Record<string, Job["pages"]> =
    command === "mirror" ? { Listings: pages, Files: pictures } : { Pages: pages, Pictures: pictures };
  const details = Object.entries(parts).flatMap(([name, progress]) => [
    `${name}: ${number(progress.done)} done, ${number(progress.pending)} pending`,
    ...reasonTable(`${name} skipped`, progress.skipped),
    ...reasonTable(`${name} failed`, progress.failed),
  ]);
  const heading = `${command} ${seeds.slice(0, 3).join(" ")}${more}: ${finished ? "finished" : "unfinished"}`;
  return ["", heading, ...details.map((line) => `  ${line}`)];
}

function hasWork({ finished, pages, pictures }: Job): boolean {
  return !finished || [pages, pictures].some(({ failed }) => commonestFirst(failed).length > 0);
}
