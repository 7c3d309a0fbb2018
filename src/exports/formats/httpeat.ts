import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import { stateRows } from "../../collection/entry-reports.ts";
import type { EntryKind } from "../../collection/entry-types.ts";
import { UsageError } from "../../errors.ts";
import { intoNewFile } from "../destination.ts";
import type { ExportReport, Plan } from "../types.ts";

/** Writes httpeat's two state files, by default into the mirror's own folder, where httpeat keeps them. */
export async function writeStateFiles(plan: Plan): Promise<ExportReport> {
  const { dir, local: db } = plan.collection;
  const { out = dir, selects, convert, signal } = plan;
  if (selects || convert) throw new UsageError("--format httpeat lists every file as it is. Drop the picture options.");
  if (!db?.get("select 1 from jobs where command = 'mirror'")) {
    throw new UsageError(`${dir} holds no mirror, so it has no httpeat states. Use --format csv.`);
  }
  let written = 0;
  function* lines(kind: EntryKind): Generator<string> {
    yield "type,url,date,size,state\n";
    for (const { url, modified, size, state } of stateRows(db!, kind)) {
      written++;
      const date = modified === null ? "" : new Date(modified).toISOString().slice(0, 19).replace("T", " ");
      yield stringify([[kind[0], url, date, size, state]]);
    }
  }
  await intoNewFile(join(out, "state_index.csv"), (index) =>
    intoNewFile(join(out, "state_download.csv"), async (download) => {
      await pipeline(lines("directory"), createWriteStream(index), { signal });
      await pipeline(lines("file"), createWriteStream(download), { signal });
    }),
  );
  return { out, written, leftOut: 0 };
}
