import { Command } from "commander";
import { choice } from "../../settings/kind.ts";
import { addFlags } from "../flags.ts";
import { print } from "../output/print.ts";
import { jsonLine } from "../output/safe-text.ts";

export const exportCommand = new Command("export")
  .description("Print a record of each image URL and what became of it")
  .argument("<dir>", "The folder of a run, which may still be going")
  .action(async (dir: string) => {
    const { records } = await import("../../index.ts");
    for await (const record of records(dir)) {
      if (!(await print(jsonLine(record)))) break;
    }
  });

addFlags(exportCommand, {
  Options: { format: { kind: choice("jsonl"), default: "jsonl", help: "One JSON object on each line" } },
});
