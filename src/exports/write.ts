import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { messageOf, UsageError } from "../errors.ts";
import { type FileFormat, isListFormat } from "../settings/export.ts";
import { intoEmptyFolder, intoNewFile } from "./destination.ts";
import { linesOf } from "./lists.ts";
import { outgoing } from "./outgoing.ts";
import type { ExportReport, Plan, Writer } from "./types.ts";

const WRITERS: Record<FileFormat, () => Promise<Writer>> = {
  files: async () => (await import("./formats/files.ts")).writeFiles,
  webdataset: async () => (await import("./formats/webdataset.ts")).writeWebDataset,
  imagefolder: async () => (await import("./formats/imagefolder.ts")).writeImageFolder,
  cbz: async () => (await import("./formats/cbz.ts")).writeCbz,
  html: async () => (await import("./formats/html.ts")).writeGallery,
  xmp: async () => (await import("./formats/xmp.ts")).writeWithSidecars,
};

export async function write(plan: Plan): Promise<ExportReport> {
  const { format, out, convert } = plan;
  try {
    if (format === "httpeat") return await (await import("./formats/httpeat.ts")).writeStateFiles(plan);
    if (out !== undefined)
      return await (isListFormat(format) ? writeList(plan, out) : writePictures(plan, format, out));
    if (format === "xmp" && !convert) return await (await import("./formats/xmp.ts")).addSidecars(plan);
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const remedy = "Check the permissions and the free space, or choose another --out.";
    throw new UsageError(`Cannot export to ${out ?? plan.collection.dir} (${messageOf(cause)}). ${remedy}`, { cause });
  }
  const example = format === "cbz" || isListFormat(format) ? `pictures.${format}` : format;
  throw new UsageError(`--format ${format} needs a place to write to. Name one, as in --out ${example}.`);
}

async function writeList(plan: Plan, out: string): Promise<ExportReport> {
  let written = 0;
  async function* text(): AsyncGenerator<string> {
    for await (const line of linesOf(plan)) {
      written++;
      yield `${line}\n`;
    }
  }
  await intoNewFile(out, (path) => pipeline(text, createWriteStream(path), { signal: plan.signal }));
  return { out, written, leftOut: 0 };
}

async function writePictures(plan: Plan, format: FileFormat, out: string): Promise<ExportReport> {
  const report = { out, written: 0, leftOut: 0 };
  async function* pictures() {
    const all = outgoing(plan, ({ path }) => {
      report.leftOut++;
      plan.warn(`${path} is no longer in the collection's folder, so it is left out.`);
    });
    for await (const picture of all) {
      report.written++;
      yield picture;
    }
  }
  const writer = await WRITERS[format]();
  await (format === "cbz" ? intoNewFile : intoEmptyFolder)(out, async (path) => {
    await writer(pictures(), path, plan);
    if (report.written > 0) return;
    const remedy = plan.selects ? "Loosen the size and type options." : "bowerbird status shows what became of them.";
    throw new UsageError(
      `${plan.collection.dir} has no saved pictures${plan.selects ? " that match" : " to export"}. ${remedy}`,
    );
  });
  return report;
}
