// Runs before every command, so it may import nothing that it is about to install.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { benchRoot } from "./cache.ts";

const readJson = (path: string) => JSON.parse(readFileSync(join(benchRoot, path), "utf8"));
const locked = readJson("package-lock.json").packages;

function isInstalled(name: string): boolean {
  const folder = `node_modules/${name}`;
  if (!existsSync(join(benchRoot, folder, "package.json"))) return false;
  return readJson(`${folder}/package.json`).version === locked[folder]?.version;
}

if (!Object.keys(readJson("package.json").dependencies).every(isInstalled)) {
  console.error("Installing the bench's packages…");
  const { status } = spawnSync("npm install", { cwd: benchRoot, shell: true, stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
