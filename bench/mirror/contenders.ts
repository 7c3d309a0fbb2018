import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { proveCopy, type Tree } from "./trees.ts";

export const MAIN = join(import.meta.dirname, "../../dist/cli/main.js");
const LONGEST_RUN_MS = 30 * 60_000;

/** Both leave the copy in `<dir>/data/<host>`. */
export type Contender = (dir: string, url: string) => [program: string, ...args: string[]];

export function bowerbird(connections: number, ...flags: string[]): Contender {
  return (dir, url) => [process.execPath, MAIN, "mirror", dir, url, "-z", `${connections}`, "-q", ...flags];
}

export function wget2(connections: number): Contender {
  const flags = ["--no-config", "--quiet", "--recursive", "--no-parent", "--no-host-directories"];
  const program = process.env.WGET2 ?? "wget2";
  return (dir, url) => [program, ...flags, `--max-threads=${connections}`, "-P", copyIn(dir, url), url];
}

export function scratch() {
  return mkdtempDisposableSync(join(tmpdir(), "bowerbird-bench-"));
}

export function launch([program, ...args]: ReturnType<Contender>) {
  // wget2 leaves its caches in its home.
  const env = { PATH: process.env.PATH, HOME: tmpdir() };
  return spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"], timeout: LONGEST_RUN_MS });
}

/** The median time of each contender, from start to exit. They take turns, so that a busy spell hits all alike. */
export async function race(contenders: readonly Contender[], url: string, tree: Tree, runs: number): Promise<number[]> {
  const seconds = contenders.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, contender] of contenders.entries()) {
      using dir = scratch();
      const start = performance.now();
      await once(launch(contender(dir.path, url)), "exit");
      seconds[index]!.push((performance.now() - start) / 1000);
      proveCopy(copyIn(dir.path, url), tree);
    }
  }
  return seconds.map((all) => all.sort((a, b) => a - b)[Math.floor(runs / 2)]!);
}

function copyIn(dir: string, url: string): string {
  return join(dir, "data", new URL(url).host);
}
