import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findSites, startSite } from "../kit/catalog.ts";
import { printAgreement, printHeading, printResult, printTotals, type Result } from "../scoring/report.ts";
import { runTool } from "../scoring/run-tool.ts";
import { savedImages } from "../scoring/saved-images.ts";
import { score } from "../scoring/score.ts";
import { defaultTools, findTool } from "../scoring/tools.ts";
import { command, interruption, messageOf } from "./command.ts";

await command(async () => {
  const { values, positionals: bowerbirdFlags } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: "string" },
      site: { type: "string" },
      tools: { type: "string", default: defaultTools.join(",") },
      verbose: { type: "boolean", default: false },
      keep: { type: "boolean", default: false },
    },
  });
  const entries = findSites(values);
  const tools = values.tools.split(",").map((name) => findTool(name, bowerbirdFlags));
  const signal = interruption();
  await using cleanUp = new AsyncDisposableStack();
  const scratch = await mkdtempDisposable(join(tmpdir(), "recall-"));
  if (!values.keep) cleanUp.use(scratch);

  const results: Result[] = [];
  printHeading();
  for (const entry of entries) {
    const label = `${entry.set}/${entry.name}`;
    await using site = await startSite(entry).catch((error) => {
      console.log(`${label} was left out: ${messageOf(error)}`);
      process.exitCode = 1;
      return undefined;
    });
    if (!site) continue;
    for (const tool of tools) {
      const dir = join(scratch.path, entry.set, entry.name, tool.name);
      const run = await runTool(tool, site.url, dir, signal);
      const saved = await savedImages(dir);
      const result = {
        site: label,
        tool: tool.name,
        run,
        saved,
        score: score(saved, site.answers, site.routes.images),
      };
      results.push(result);
      printResult(result, values.verbose);
    }
  }
  printTotals(results);
  printAgreement(results, "bowerbird", "bowerbird-always");
  if (values.keep) console.log(`\nFiles and logs are in ${scratch.path}`);
});
