import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const run = promisify(execFile);

export function findProgram(name: string): string | undefined {
  // Debian keeps servers in /usr/sbin, which is not on an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function missingPackages(what: string, packages: string): Error {
  return new Error(`${what} is missing. Install it: apt-get install --no-install-recommends ${packages}`);
}

export function requireProgram(name: string, packages = name): string {
  const path = findProgram(name);
  if (!path) throw missingPackages(name, packages);
  return path;
}
