import { Command } from "commander";
import { plural } from "../output/format.ts";
import { print } from "../output/print.ts";
import { safe } from "../output/safe-text.ts";

export const ignore = new Command("ignore")
  .description("Have every later run leave the URLs that match alone")
  .argument("<dir>", "The folder of an earlier run")
  .argument("<regex>", "A pattern to look for in each URL")
  .option("--undo", "Take the pattern back")
  .action(async (dir: string, pattern: string, { undo }: { undo?: boolean }) => {
    const { changed, patterns } = await (await import("../../index.ts")).ignore({ dir, pattern, undo });
    await print(
      ...(changed > 0 ? [`${undo ? "Put back" : "Took out"} ${plural(changed, "queued URL")}.`] : []),
      patterns.length > 0 ? safe(`Later runs ignore: ${patterns.join("  ")}`) : "Later runs ignore nothing.",
    );
  });
