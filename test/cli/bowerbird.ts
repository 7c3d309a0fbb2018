import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const BIN = join(import.meta.dirname, "../../dist/cli/main.js");

export type Outcome = { code: number | null; stdout: string; stderr: string };

/** An empty folder that lasts as long as the test. */
export function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bowerbird-cli-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** `home` is the working folder too, so that the developer's own config file plays no part. */
export function start(home: string, args: readonly string[], program: readonly string[] = [process.execPath, BIN]) {
  const [file = "", ...leading] = program;
  const child = spawn(file, [...leading, ...args], {
    cwd: home,
    env: { ...process.env, HOME: home, USERPROFILE: home, TERM: "xterm" },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, outcome: outcomeOf(child) };
}

export function bowerbird(home: string, ...args: string[]): Promise<Outcome> {
  const { child, outcome } = start(home, args);
  child.stdin.end();
  return outcome;
}

async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
  }
  const [code] = (await once(child, "close")) as [number | null];
  return { code, ...output };
}

export function jsonLines(text: string): Record<string, unknown>[] {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Record<string, unknown>);
}
