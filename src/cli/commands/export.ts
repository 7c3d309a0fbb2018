import { Command } from "commander";
import type { ExportOptions } from "../../index.ts";
import { EXPORT, isListFormat, SELECTION } from "../../settings/export.ts";
import { addFlags } from "../flags.ts";
import { stopGently } from "../interrupt.ts";
import { number, plural } from "../output/format.ts";
import { print } from "../output/print.ts";
import { safe } from "../output/safe-text.ts";
import { takePlace } from "../place.ts";

const LINES_AT_ONCE = 200;
const WARNINGS_SHOWN = 10;

const FORMATS = `
Formats:
  jsonl, csv    A record of each image URL and what became of it
  urls, fusker  The saved pictures' URLs: one to a line, or folded into ranges
  files         Copies of the pictures
  webdataset    Tar shards, laid out as img2dataset's are
  imagefolder   A Hugging Face data set
  cbz           A comic book, in page order
  html          A gallery that opens with no server
  xmp           A sidecar beside each stored picture, or with --out, beside a copy
  httpeat       A mirror's state_download.csv and state_index.csv, in its folder or in --out

Examples:
  bowerbird export photos --format csv > photos.csv
  bowerbird export photos --format webdataset --min-width 512 --convert jpeg -o shards`;

export const exportCommand = new Command("export")
  .description("Make a list, a data set, a comic book or a gallery of a folder")
  .addHelpText("after", FORMATS);

const placeOf = takePlace(exportCommand, "The folder of a run, which may still be going");
const flags = addFlags(exportCommand, { Options: EXPORT }, { short: { out: "o" } });
const selection = addFlags(exportCommand, { "Which pictures": SELECTION }, { showDefaults: false });

exportCommand.action(async (dir: string | undefined) => {
  const options: ExportOptions = { ...flags, ...selection, ...placeOf(dir) };
  const isList = isListFormat(options.format ?? EXPORT.format.default);
  await (isList && options.out === undefined ? printList(options) : writeExport(options, isList));
});

async function printList(options: ExportOptions): Promise<void> {
  const { exportLines } = await import("../../index.ts");
  const lines: string[] = [];
  for await (const line of exportLines(options)) {
    if (lines.push(line) === LINES_AT_ONCE && !(await print(...lines.splice(0)))) return;
  }
  if (lines.length > 0) await print(...lines);
}

async function writeExport(options: ExportOptions, isList: boolean): Promise<void> {
  const { exportTo } = await import("../../index.ts");
  let warnings = 0;
  const onWarning = (message: string): void => {
    if (++warnings <= WARNINGS_SHOWN) process.stderr.write(`${safe(message)}\n`);
  };
  const { out, written, leftOut } = await exportTo({ ...options, onWarning, signal: stopGently() });
  if (warnings > WARNINGS_SHOWN) process.stderr.write(`And ${plural(warnings - WARNINGS_SHOWN, "more warning")}.\n`);
  const noun = isList || options.format === "httpeat" ? "line" : options.out === undefined ? "sidecar" : "picture";
  await print(`Wrote ${plural(written, noun)} to ${out}${leftOut > 0 ? `, and left out ${number(leftOut)}` : ""}`);
}
