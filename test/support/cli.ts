import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");

/** Starts the built command in `home`, which also stands in for the home folder, so no real config file is read. */
export function start(home: string, args: readonly string[], input = "", timeout = 60_000) {
  // Playwright forces colour, which makes Node warn a developer who has set NO_COLOR.
  const env = { ...process.env, HOME: home, USERPROFILE: home, FORCE_COLOR: undefined };
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: home, env, timeout, killSignal: "SIGKILL" });
  child.stdin.end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, result: ended.then(([stdout, stderr]) => ({ code: child.exitCode, stdout, stderr })) };
}

export const bowerbird = (home: string, ...args: string[]) => start(home, args).result;

export const jsonLines = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Record<string, unknown>);
