import { once } from "node:events";
import { messageOf, UsageError } from "../errors.ts";
import type { Choose, Inspect, Report, Run, Viewer } from "../index.ts";
import type { Whereabouts } from "../settings/cluster.ts";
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
import { tuneForPictures } from "./tuning.ts";

/** What the terminal offers a run. */
export type Controls = {
  readonly signal: AbortSignal;
  readonly stopSearching: AbortSignal;
  readonly choose: Choose;
  readonly inspect: Inspect;
};

type Manner = { readonly quietIsSilent?: boolean; readonly isDry?: boolean; readonly cluster?: string | undefined };

/** Starts a run, shows it as the config file and the flags ask, and sets the exit code. */
export async function showRun(
  [config, flags]: readonly [config: OutputSettings, flags: OutputSettings],
  start: (controls: Controls) => Run,
  { quietIsSilent = false, isDry = false, cluster }: Manner = {},
): Promise<void> {
  const output = { ...config, ...((flags.verbose || flags.debug) && { quiet: false }), ...flags };
  if (isDry && flags.view) throw new UsageError("--dry-run keeps no pictures for --view to show. Drop one of them.");
  const live = process.stderr.isTTY && process.env.TERM !== "dumb" && output.progress !== false && !output.quiet;
  // Events on the same terminal would tear the display.
  const progress = live && !(output.json && process.stdout.isTTY) ? await startProgress(process.stderr) : undefined;
  await using log = new Log(output, progress, quietIsSilent);

  // Many workers would write to the one log of a collection, so there each has only its terminal and --logfile.
  if (cluster !== undefined) await log.open(undefined);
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
  await using viewers = new AsyncDisposableStack();
  let viewer: Viewer | undefined;
  const run = start({ signal, stopSearching, choose, inspect });
  const listed: string[] = [];
  // The loop below throws the same error, if it is first to meet it.
  run.catch(() => undefined);
  try {
    for await (const event of run) {
      if (event.event === "start") {
        // A worker that is told to stop leaves the search to the others.
        noteSearching(event.command === "gallery" && cluster === undefined);
        await log.open(event.dir);
        if (output.view && !isDry) viewer ??= viewers.use(await watch({ dir: event.dir, cluster }, log));
      }
      if (event.event === "saved") tuneForPictures();
      progress?.count(event);
      for (const [level, line] of describeEvent(event, isDry)) log.write(level, line);
      if (output.json) await print(jsonLine(event, withoutSecrets));
      else if (event.event === "skipped" && event.reason === "dry-run") listed.push(withoutSecrets(event.url));
    }
  } finally {
    progress?.stop();
  }

  const report = await run;
  const summary = summarize(report, isDry);
  const needsTelling =
    !report.ok || (report.saved + report.duplicates + listed.length === 0 && !(report.mirrored && report.pending > 0));
  for (const url of listed) if (!(await print(url))) break;
  // A dry run's standard output is its list alone.
  const level = output.quiet && needsTelling && !output.json ? "warn" : isDry ? "info" : "summary";
  for (const line of summary) log.write(level, line);
  await log.close();
  if (!output.json && !output.quiet && !isDry) await print(...summary);
  process.exitCode ||= exitCodeOf(report);
  if (viewer && report.ended !== "interrupted" && !signal.aborted) {
    noteSearching(false);
    process.stderr.write(`The viewer is still at ${viewer.url}. Ctrl-C stops it.\n`);
    await once(signal, "abort");
  }
}

/** The run is worth more than its viewer, so it goes on without one. */
async function watch(place: Whereabouts, log: Log): Promise<Viewer | undefined> {
  try {
    const { openViewer } = await import("./open-viewer.ts");
    return await openViewer(place, (url) => log.write("info", `The viewer is at ${url}`));
  } catch (error) {
    log.write("warn", `The viewer could not start: ${messageOf(error)}`);
    return undefined;
  }
}

function exitCodeOf({ ok, ended }: Report): number {
  if (ended === "interrupted") return EXIT.interrupted;
  return ok && (ended === "finished" || ended === "limit") ? EXIT.ok : EXIT.failed;
}
