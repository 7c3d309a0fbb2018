import { readdirSync, readFileSync } from "node:fs";

export type Process = { pid: number; parent: number; command: string };

/** Reads /proc, so Linux only. Zombies count as gone. */
function living(): Process[] {
  return readdirSync("/proc").flatMap((name) => {
    try {
      const [state, parent] = readFileSync(`/proc/${name}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ");
      const command = readFileSync(`/proc/${name}/cmdline`, "utf8");
      return state === "Z" || !/^\d/.test(name) ? [] : { pid: Number(name), parent: Number(parent), command };
    } catch {
      return [];
    }
  });
}

export function descendantsOf(pid: number, all = living()): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

export function survivorsOf(processes: readonly Process[]): Process[] {
  return living().filter(({ pid, command }) => processes.some((each) => each.pid === pid && each.command === command));
}

export const isRenderer = ({ command }: Process): boolean => command.includes("--type=renderer");

export const isBrowser = ({ command }: Process): boolean =>
  command.includes("--remote-debugging-pipe") && !command.includes("--type=");
