import { Command } from "commander";
import type { Status, WorkerStatus } from "../../index.ts";
import { bytes, commonestFirst, duration, howToGoOn, number, plural, reasonTable } from "../output/format.ts";
import { print } from "../output/print.ts";
import { hideHeaderValues, jsonLine, safe, withoutSecrets } from "../output/safe-text.ts";
import { takePlace } from "../place.ts";

type Job = Status["jobs"][number];

/** A worker gives a sign of life every second. */
const SILENT_SECONDS = 4;

export const status = new Command("status")
  .description("Show what a folder holds, and what is left to do")
  .option("--json", "Print it as JSON");

const placeOf = takePlace(status, "The folder of a run, which may still be going");

status.action(async (dir: string | undefined, { json }: { json?: boolean }) => {
  const library = await import("../../index.ts");
  const found = await library.status(placeOf(dir));
  hideHeaderValues(await library.storedHeaders(placeOf(dir)));
  await print(...(json ? [jsonLine(found, withoutSecrets)] : describe(found).map(safe)));
});

function describe({ dir, files, bytes: size, running, jobs, workers }: Status): string[] {
  const lines = [`${plural(files, "file")} (${bytes(size)}) in ${dir}`, ...jobs.flatMap(describeJob)];
  if (workers?.length) lines.push("", `${plural(workers.length, "worker")}:`, ...workers.map(describeWorker));
  if (running) return workers ? lines : [...lines, "", "A run is at work here now."];
  return jobs.some(hasWork) ? [...lines, "", `To go on: ${howToGoOn(workers ? undefined : dir)}`] : lines;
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

function describeWorker({
  name,
  hosts,
  pages,
  saved,
  pagesPerSecond,
  picturesPerSecond,
  silentFor,
}: WorkerStatus): string {
  const rates = `${pagesPerSecond.toFixed(1)} pages and ${picturesPerSecond.toFixed(1)} pictures a second, at ${plural(hosts, "host")}`;
  const now = silentFor > SILENT_SECONDS ? `silent for ${duration(silentFor)}` : rates;
  return `  ${name}: ${now}; ${plural(pages, "page")} and ${plural(saved, "picture")} so far`;
}

function hasWork({ finished, pages, pictures }: Job): boolean {
  return !finished || [pages, pictures].some(({ failed }) => commonestFirst(failed).length > 0);
}
