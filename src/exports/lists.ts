import type { ExportRecord } from "../collection/records.ts";
import { recordsOf } from "../collection/reports.ts";
import { UsageError } from "../errors.ts";
import { foldRanges } from "./formats/fusker.ts";
import { savedPictures } from "./saved-pictures.ts";
import { isWebUrl } from "./text.ts";
import type { Plan } from "./types.ts";

export async function* linesOf(plan: Plan): AsyncGenerator<string> {
  switch (plan.format) {
    case "jsonl":
      for await (const record of selectedRecords(plan)) yield JSON.stringify(record);
      return;
    case "csv":
      return yield* (await import("./formats/csv.ts")).csvLines(selectedRecords(plan));
    case "urls":
      return yield* savedUrls(plan);
    case "fusker":
      return yield* foldRanges(savedUrls(plan));
    default:
      throw new UsageError(`The format ${plan.format} is made of files, not lines. Write it with exportTo().`);
  }
}

async function* selectedRecords({ collection, selects, secrets, signal }: Plan): AsyncGenerator<ExportRecord> {
  for await (const record of recordsOf(collection)) {
    signal?.throwIfAborted();
    const { type, width, height, bytes, date } = record;
    const isMeasured = type !== null && width !== null && height !== null;
    if (!selects || (isMeasured && selects({ type, width, height, date, bytes: bytes ?? undefined })))
      yield secrets.hideInFields(record);
  }
}

async function* savedUrls(plan: Plan): AsyncGenerator<string> {
  for await (const { url } of savedPictures(plan)) if (isWebUrl(url)) yield url;
}
