import { Command } from "commander";
import { UsageError } from "../../errors.ts";
import { EXIT } from "../exit.ts";
import { print } from "../output/print.ts";
import { hideHeaderValues, jsonLine, safe, withoutSecrets } from "../output/safe-text.ts";
import { takePlace } from "../place.ts";

export const why = new Command("why")
  .description("Tell what became of a page or an image, and why")
  .usage("[options] [dir] <url>")
  .option("--json", "Print it as JSON");

const placeOf = takePlace(why, "The folder of a run, which may still be going");
why.argument("[url]", "A page, an image, or the path of a saved file");

why.action(async () => {
  const [url, dir] = why.args.toReversed();
  const place = placeOf(dir);
  if (url === undefined || (dir ?? place.cluster) === undefined)
    throw new UsageError("why needs a folder or --cluster, and then a URL. See bowerbird why --help.");
  const [library, { tell }] = await Promise.all([import("../../index.ts"), import("../output/story.ts")]);
  const explanation = await library.why(place, url);
  hideHeaderValues(await library.storedHeaders(place));
  const lines = tell(explanation, place.cluster === undefined ? dir : undefined);
  await print(...(why.opts().json ? [jsonLine(explanation, withoutSecrets)] : lines.map(safe)));
  if (explanation.stories.length === 0) process.exitCode = EXIT.failed;
});
