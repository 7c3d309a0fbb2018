import { stringify } from "csv-stringify/sync";
import type { ExportRecord } from "../../collection/records.ts";
import { oneLine } from "../text.ts";

const PROSE = ["alt", "title", "caption", "licence", "credit", "date"] as const;
const FACTS = ["status", "reason", "path", "sha256", "type", "width", "height", "bytes", "verified"] as const;
const COLUMNS: readonly (keyof ExportRecord)[] = ["url", "page", "seed", ...FACTS, ...PROSE, "position"];

export async function* csvLines(records: AsyncIterable<ExportRecord>): AsyncGenerator<string> {
  yield COLUMNS.join();
  for await (const record of records) {
    for (const name of PROSE) record[name] &&= asCell(record[name]);
    yield stringify([COLUMNS.map((name) => record[name])], { escape_formulas: true, eof: false });
  }
}

/** In much of Europe a spreadsheet splits at semicolons, so what follows one may start a cell too. */
function asCell(text: string): string {
  return oneLine(text).replaceAll(/;(?="*[=+\-@])/g, ";'");
}
