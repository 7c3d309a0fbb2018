// Runs before the other scripts, so it can import nothing from node_modules.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path: string): number =>
  statSync(join(import.meta.dirname, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execFileSync("npm", ["ci", "--include=dev"], { cwd: import.meta.dirname, stdio: ["ignore", 2, 2] });
}
