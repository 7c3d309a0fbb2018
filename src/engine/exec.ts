import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import PQueue from "p-queue";
import { messageOf, UsageError } from "../errors.ts";
import { PATH_PLACEHOLDER } from "../settings/command-line.ts";
import { quote } from "../settings/wording.ts";
import type { Report, Run } from "./events.ts";
import type { Emit } from "./run.ts";

const AT_ONCE = 4;
const OUTPUT_KEPT = 4000;

type Outcome = { readonly failure?: string; readonly lines: readonly string[] };

/** Relays a run's events, and runs `command` for each file that it saves. */
export async function withExec(
  command: readonly string[],
  start: () => Run,
  emit: Emit,
  signal: AbortSignal | undefined,
): Promise<Report> {
  requireProgram(command[0]!);
  const queue = new PQueue({ concurrency: AT_ONCE });
  const current = new Set<string>();
  let [failed, missed, dir] = [0, 0, ""];

  async function runFor(path: string, file: string): Promise<void> {
    if (!current.has(path)) return;
    const { failure, lines } = signal?.aborted ? { failure: "", lines: [] } : await execute(command, file, signal);
    // A file that gave way to a better version meanwhile is no fault of the command's.
    if (!current.delete(path)) return;
    if (failure === undefined) for (const message of lines) emit({ event: "note", level: "info", message });
    else if (signal?.aborted) missed++;
    else {
      failed++;
      const message = [`--exec failed for ${path}: ${failure}`, ...lines.slice(-1)].join(": ");
      emit({ event: "note", level: "warn", message });
    }
  }

  const run = start();
  try {
    for await (const event of run) {
      if (event.event !== "done") emit(event);
      if (event.event === "start") dir = event.dir;
      if (event.event === "replaced") current.delete(event.path);
      if (event.event !== "saved" && event.event !== "downloaded") continue;
      current.add(event.path);
      // Absolute, so that no name can pass for an option.
      const file = join(dir, event.path);
      void queue.add(() => runFor(event.path, file));
    }
  } finally {
    await queue.onIdle();
  }
  const warn = (what: string, count: number): void =>
    emit({ event: "note", level: "warn", message: `--exec ${what} for ${count} of the saved files.` });
  if (failed > 0) warn("failed", failed);
  if (missed > 0) warn("was cut short or not run", missed);
  const report = await run;
  return { ...report, ok: report.ok && failed === 0, ...(missed > 0 && { ended: "interrupted" }) };
}

/** Found out later, a slip in the name would cost the command every file: none is saved twice. */
function requireProgram(program: string): void {
  const folders = /[/\\]/.test(program) ? [""] : (process.env.PATH ?? "").split(delimiter);
  if (folders.some((folder) => ["", ".exe"].some((ending) => existsSync(join(folder, program + ending))))) return;
  throw new UsageError(`--exec cannot find the program ${quote(program)}. Install it, or give its path.`);
}

async function execute([program, ...given]: readonly string[], file: string, signal?: AbortSignal): Promise<Outcome> {
  const placed = given.includes(PATH_PLACEHOLDER) ? given : [...given, PATH_PLACEHOLDER];
  const args = placed.map((word) => (word === PATH_PLACEHOLDER ? file : word));
  let output = "";
  try {
    const child = spawn(program!, args, { stdio: ["ignore", "pipe", "pipe"], signal });
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-OUTPUT_KEPT)));
    }
    await once(child, "close");
    const failure = child.signalCode ?? (child.exitCode === 0 ? undefined : `exit code ${child.exitCode}`);
    return { failure, lines: output.split(/\r?\n/).filter((line) => line.trim() !== "") };
  } catch (error) {
    return { failure: messageOf(error), lines: [] };
  }
}
