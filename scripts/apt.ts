import { existsSync, readFileSync } from "node:fs";
import { run } from "./run.ts";

export function isDebian(): boolean {
  return existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
}

export function apt(...args: string[]): boolean {
  return run(process.getuid?.() === 0 ? "env" : "sudo", ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
}

export function install(...names: string[]): boolean {
  return apt("install", "--yes", "--no-install-recommends", ...names);
}
