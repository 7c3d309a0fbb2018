import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../../..");

export function bowerbirdBin(): string {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { bin: { bowerbird: string } };
  return join(root, manifest.bin.bowerbird);
}

/** Always builds, so that a race never times stale code. */
export function buildBowerbird(): void {
  const npm = (...args: string[]) => execFileSync("npm", args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (!existsSync(join(root, "node_modules"))) npm("ci");
  npm("run", "--silent", "--if-present", "build");
  if (!existsSync(bowerbirdBin())) {
    throw new Error(`The build did not make ${bowerbirdBin()}. Mend it, or leave bowerbird out with --only.`);
  }
}
