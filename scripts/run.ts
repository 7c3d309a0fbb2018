import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** Whether the program ran and succeeded. Its output goes to standard error, unless it is what the user came for. */
export function run(program: string, args: readonly string[], output: 1 | 2 = 2): boolean {
  return spawnSync(program, args, { cwd: ROOT, stdio: [0, output, 2] }).status === 0;
}

/** On Windows `npm` is a batch file, which needs a shell. Its script does not. */
export function npm(args: readonly string[], output?: 1 | 2): boolean {
  const script = process.env.npm_execpath;
  return script ? run(process.execPath, [script, ...args], output) : run("npm", args, output);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(2);
}
