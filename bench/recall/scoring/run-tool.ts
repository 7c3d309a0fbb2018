import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open } from "node:fs/promises";
import type { Tool } from "./tools.ts";

export type Run = { readonly seconds: number; readonly ending?: string };

const secondsAllowed = 180;
const secondsToStop = 10;

/** Runs a tool to its end. Its output goes to `<dir>.log`. */
export async function runTool(tool: Tool, url: string, dir: string, signal: AbortSignal): Promise<Run> {
  signal.throwIfAborted();
  await mkdir(dir, { recursive: true });
  await using log = await open(`${dir}.log`, "w");
  const started = performance.now();
  const child = spawn(tool.program, tool.args(new URL(url), dir), { cwd: dir, stdio: ["ignore", log.fd, log.fd] });

  // SIGINT first, so that the tool can close its browser.
  const stop = () => {
    child.kill("SIGINT");
    setTimeout(() => child.kill("SIGKILL"), secondsToStop * 1000).unref();
  };
  const deadline = setTimeout(stop, secondsAllowed * 1000).unref();
  signal.addEventListener("abort", stop);
  const [code, killedBy] = await once(child, "exit");
  signal.removeEventListener("abort", stop);
  clearTimeout(deadline);
  signal.throwIfAborted();

  const seconds = (performance.now() - started) / 1000;
  if (seconds >= secondsAllowed) return { seconds, ending: "timed out" };
  return code === 0 ? { seconds } : { seconds, ending: `exit ${code ?? killedBy}` };
}
