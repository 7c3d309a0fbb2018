import { Command } from "commander";
import { EXIT } from "../exit.ts";
import { print } from "../output/print.ts";
import { hideHeaderValues, jsonLine, safe, withoutSecrets } from "../output/safe-text.ts";

export const why = new Command("why")
  .description("Tell what became of a page or an image, and why")
  .argument("<dir>", "The folder of a run, which may still be going")
  .argument("<url>", "A page, an image, or the path of a saved file")
  .option("--json", "Print it as JSON")
  .action(async (dir: string, url: string, { json }: { json?: boolean }) => {
    const [library, { tell }] = await Promise.all([import("../../index.ts"), import("../output/story.ts")]);
    const explanation = await library.why(dir, url);
    hideHeaderValues(library.storedHeaders(dir));
    await print(...(json ? [jsonLine(explanation, withoutSecrets)] : tell(explanation, dir).map(safe)));
    if (explanation.stories.length === 0) process.exitCode = EXIT.failed;
  });
