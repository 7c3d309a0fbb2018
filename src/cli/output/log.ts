import { mkdirSync, openSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../errors.ts";
import type { OutputSettings } from "../../settings/output.ts";
import { LogFile } from "./log-file.ts";
import type { Progress } from "./progress.ts";
import { safe } from "./safe-text.ts";

/** A `step` is a line that live progress stands in for. The `summary` is logged, but printed on standard output. */
const LEVELS = { warn: 0, summary: 1, info: 2, step: 3, verbose: 4, debug: 5 };
export type Level = keyof typeof LEVELS;

type Sink = { level: Level; stamped: boolean; without?: Level; write(line: string): void };

const LOG_NAME = "bowerbird.log";
const ROTATE_AT = 50e6;

/** Sends each message to the terminal, to --logfile and to the collection's own log, each at its own level. */
export class Log implements Disposable {
  readonly #output: OutputSettings;
  readonly #progress: Progress | undefined;
  readonly #files = new DisposableStack();
  readonly #logfile: LogFile | undefined;
  readonly #early: [Level, string][] = [];
  readonly #quietIsSilent: boolean;
  #held: string[] | undefined;
  #sinks: Sink[] | undefined;

  constructor(output: OutputSettings, progress: Progress | undefined, quietIsSilent = false) {
    this.#quietIsSilent = quietIsSilent;
    this.#output = output;
    this.#progress = progress;
    this.#logfile =
      output.logfile === undefined ? undefined : this.#files.use(new LogFile(openLogfile(output.logfile)));
  }

  /** Waits for the collection to exist. */
  open(dir: string): void {
    if (this.#sinks) return;
    const { debug, verbose, quiet, timestamps = false } = this.#output;
    const asked = debug ? "debug" : verbose ? "verbose" : undefined;
    const own = this.#files.use(new LogFile(openOwnLog(join(dir, ".bowerbird", LOG_NAME))));
    const logfile = this.#logfile;
    const shown = quiet ? "warn" : (asked ?? (this.#progress ? "info" : "step"));
    this.#sinks = [{ level: asked ?? "verbose", stamped: true, write: (line) => own.append(line) }];
    if (logfile)
      this.#sinks.push({ level: asked ?? "step", stamped: timestamps, write: (line) => logfile.append(line) });
    if (!(quiet && this.#quietIsSilent)) {
      this.#sinks.push({ level: shown, stamped: timestamps, without: "summary", write: (line) => this.#show(line) });
    }
    for (const [level, message] of this.#early.splice(0)) this.write(level, message);
  }

  write(level: Level, message: string): void {
    if (!this.#sinks) return void this.#early.push([level, message]);
    let line: string | undefined;
    for (const sink of this.#sinks) {
      if (LEVELS[level] > LEVELS[sink.level] || level === sink.without) continue;
      line ??= safe(message);
      sink.write(sink.stamped ? `${new Date().toISOString()} ${line}` : line);
    }
  }

  /** Keeps the terminal free for a question, until it is disposed of. */
  hold(): Disposable {
    const held: string[] = (this.#held = []);
    this.#progress?.hide(true);
    return {
      [Symbol.dispose]: () => {
        this.#held = undefined;
        this.#progress?.hide(false);
        for (const line of held) this.#show(line);
      },
    };
  }

  #show(line: string): void {
    if (this.#held) this.#held.push(line);
    else if (this.#progress) this.#progress.persist(line);
    else process.stderr.write(`${line}\n`);
  }

  [Symbol.dispose](): void {
    this.#files.dispose();
  }
}

function openLogfile(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, "a");
  } catch (cause) {
    throw new UsageError(`Cannot write ${path} (${messageOf(cause)}). Choose another --logfile.`, { cause });
  }
}

function openOwnLog(path: string): number {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_AT) renameSync(path, `${path}.1`);
  return openSync(path, "a", 0o600);
}
