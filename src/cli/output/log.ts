import { once } from "node:events";
import { closeSync, mkdirSync, openSync, renameSync, statSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import type { Logger } from "winston";
import { messageOf, UsageError } from "../../errors.ts";
import type { OutputSettings } from "../../settings/output.ts";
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
  readonly #logfile: number | undefined;
  readonly #early: [Level, string][] = [];
  readonly #quietIsSilent: boolean;
  #held: string[] | undefined;
  #own: number | undefined;
  #logger: Logger | undefined;

  constructor(output: OutputSettings, progress: Progress | undefined, quietIsSilent = false) {
    this.#quietIsSilent = quietIsSilent;
    this.#output = output;
    this.#progress = progress;
    this.#logfile = output.logfile === undefined ? undefined : openLogfile(output.logfile);
  }

  /** Waits for the collection to exist, which also keeps winston's loading off the way to the first request. */
  async open(dir: string): Promise<void> {
    if (this.#logger) return;
    const { createLogger, format, transports } = (await import("winston")).default;
    const { debug, verbose, quiet, timestamps } = this.#output;
    const asked = debug ? "debug" : verbose ? "verbose" : undefined;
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

    const show = (line: string) => (quiet && this.#quietIsSilent ? undefined : this.#show(line));
    this.#own = openOwnLog(join(dir, ".bowerbird", LOG_NAME));
    this.#logger = createLogger({
      levels: LEVELS,
      level: "debug",
      transports: [
        to(show, quiet ? "warn" : (asked ?? (this.#progress ? "info" : "step")), timestamps, "summary"),
        to(appendTo(this.#own), asked ?? "verbose", true),
        ...(this.#logfile === undefined ? [] : [to(appendTo(this.#logfile), asked ?? "step")]),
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

  async close(): Promise<void> {
    const logger = this.#logger;
    this.#logger = undefined;
    if (logger) await once(logger.end(), "finish");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
    for (const file of [this.#own, this.#logfile]) if (file !== undefined) closeSync(file);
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

/** Unbuffered, so that the log of a killed run is whole. */
function appendTo(file: number): (line: string) => void {
  return (line) => {
    try {
      writeSync(file, `${line}\n`);
    } catch {
      // The run meets a full disk itself, and ends in better order than an error from here would.
    }
  };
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
