import type { Choose, Inspect, Report, Run } from "../index.ts";
import type { OutputSettings } from "../settings/output.ts";
import { checklist } from "./checklist.ts";
import { EXIT } from "./exit.ts";
import { noteSearching, stopGently, stopSearching } from "./interrupt.ts";
import { describeEvent } from "./output/event-lines.ts";
import { Log } from "./output/log.ts";
import { print } from "./output/print.ts";
import { startProgress } from "./output/progress.ts";
import { jsonLine, withoutSecrets } from "./output/safe-text.ts";
import { summarize } from "./output/summary.ts";
import { promptOn } from "./prompt.ts";

/** What the terminal offers a run. */
export type Controls = {
  readonly signal: AbortSignal;
  readonly stopSearching: AbortSignal;
  readonly choose: Choose;
  readonly inspect: Inspect;
};

/** Starts a run, shows it as the config file and the flags ask, and sets the exit code. */
export async function showRun(
  [config, flags]: readonly [config: OutputSettings, flags: OutputSettings],
  start: (controls: Controls) => Run,
  quietIsSilent = false,
): Promise<void> {
  const output = { ...config, ...((flags.verbose || flags.debug) && { quiet: false }), ...flags };
  const live = process.stderr.isTTY && process.env.TERM !== "dumb" && output.progress !== false && !output.quiet;
  // Events on the same terminal would tear the display.
  const progress = live && !(output.json && process.stdout.isTTY) ? await startProgress(process.stderr) : undefined;
  await using log = new Log(output, progress, quietIsSilent);

  const signal = stopGently();
  let asking: Promise<unknown> = Promise.resolve();
  const ask = <T>(question: () => Promise<T>): Promise<T> => {
    // Several targets may be read at once, and there is one terminal.
    const answer = asking.then(async () => {
      using _ = log.hold();
      return await question();
    });
    asking = answer.catch(() => undefined);
    return answer;
  };
  const choose: Choose = (choices, page) =>
    ask(() => checklist(choices, page, AbortSignal.any([signal, stopSearching])));
  const inspect: Inspect = (...listing) => ask(() => promptOn(signal, ...listing));
  stopSearching.addEventListener("abort", () =>
    log.write("info", "The search is stopped. Saving what it found; Ctrl-C again stops at once."),
  );
  const run = start({ signal, stopSearching, choose, inspect });
  // The loop below throws the same error, if it is first to meet it.
  run.catch(() => undefined);
  try {
    for await (const event of run) {
      if (event.event === "start") {
        noteSearching(event.command === "gallery");
        await log.open(event.dir);
      }
      progress?.count(event);
      for (const [level, line] of describeEvent(event)) log.write(level, line);
      if (output.json) await print(jsonLine(event, withoutSecrets));
    }
  } finally {
    progress?.stop();
  }

  const report = await run;
  const summary = summarize(report);
  const needsTelling =
    !report.ok || (report.saved + report.duplicates === 0 && !(report.mirrored && report.pending > 0));
  for (const line of summary) log.write(output.quiet && needsTelling && !output.json ? "warn" : "summary", line);
  await log.close();
  if (!output.json && !output.quiet) await print(...summary);
  process.exitCode ||= exitCodeOf(report);
}

function exitCodeOf({ ok, ended }: Report): number {
  if (ended === "interrupted") return EXIT.interrupted;
  return ok && (ended === "finished" || ended === "limit") ? EXIT.ok : EXIT.failed;
}
