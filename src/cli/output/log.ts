import { once } from "node:events";
import { mkdirSync, openSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import type { Logger } from "winston";
import { messageOf, UsageError } from "../../errors.ts";
import type { OutputSettings } from "../../settings/output.ts";
import { LogFile } from "./log-file.ts";
import type { Progress } from "./progress.ts";
import { safe } from "./safe-text.ts";

/** A `step` is a line that live progress stands in for. The `summary` is logged, but printed on standard output. */
const LEVELS = { warn: 0, summary: 1, info: 2, step: 3, verbose: 4, debug: 5 };
export type Level = keyof typeof LEVELS;

const LOG_NAME = "bowerbird.log";
const ROTATE_AT = 50e6;

/** Sends each message to the terminal, to --logfile and to the collection's own log, each at its own level. */
export class Log implements AsyncDisposable {
  readonly #output: OutputSettings;
  readonly #progress: Progress | undefined;
  readonly #files = new DisposableStack();
  readonly #logfile: LogFile | undefined;
  readonly #early: [Level, string][] = [];
  readonly #quietIsSilent: boolean;
  #held: string[] | undefined;
  #logger: Logger | undefined;

  constructor(output: OutputSettings, progress: Progress | undefined, quietIsSilent = false) {
    this.#quietIsSilent = quietIsSilent;
    this.#output = output;
    this.#progress = progress;
    this.#logfile =
      output.logfile === undefined ? undefined : this.#files.use(new LogFile(openLogfile(output.logfile)));
  }

  /** Waits for the collection to exist, which also keeps winston's loading off the way to the first request. */
  async open(dir: string | undefined): Promise<void> {
    if (this.#logger) return;
    const { createLogger, format, transports } = (await import("winston")).default;
    const { debug, verbose, quiet, timestamps = false } = this.#output;
    const asked = debug ? "debug" : verbose ? "verbose" : undefined;
    const own =
      dir === undefined ? undefined : this.#files.use(new LogFile(openOwnLog(join(dir, ".bowerbird", LOG_NAME))));
    const logfile = this.#logfile;
    const shown = quiet ? "warn" : (asked ?? (this.#progress ? "info" : "step"));
    const to = (write: (line: string) => void, level: Level, stamped = timestamps, without?: Level) =>
      new transports.Stream({
        level,
        eol: "",
        stream: lineStream(write),
        format: format.combine(
          format((info) => info.level !== without && info)(),
          format.printf(({ message }) => `${stamped ? `${new Date().toISOString()} ` : ""}${String(message)}`),
        ),
      });
    this.#logger = createLogger({
      levels: LEVELS,
      level: "debug",
      // The default would turn each line into JSON first.
      format: format((info) => info)(),
      transports: [
        ...(own ? [to((line) => own.append(line), asked ?? "verbose", true)] : []),
        ...(logfile ? [to((line) => logfile.append(line), asked ?? "step")] : []),
        ...(quiet && this.#quietIsSilent ? [] : [to((line) => this.#show(line), shown, timestamps, "summary")]),
      ],
    });
    for (const [level, message] of this.#early.splice(0)) this.write(level, message);
  }

  write(level: Level, message: string): void {
    if (this.#logger) this.#logger.log({ level, message: safe(message) });
    else this.#early.push([level, message]);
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

  /** Lets the lines that are on their way arrive. */
  async close(): Promise<void> {
    const logger = this.#logger;
    this.#logger = undefined;
    if (logger) await once(logger.end(), "finish");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
    this.#files.dispose();
  }
}

function lineStream(write: (line: string) => void): Writable {
  return new Writable({
    decodeStrings: false,
    write(line: string, _encoding, done) {
      write(line);
      done();
    },
  });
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
