import { mkdtempDisposable, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "bowerbird-worker-";

/** A private folder on this machine. Those of workers that were killed are cleared away first. */
export async function scratchFolder(): Promise<AsyncDisposable & { path: string }> {
  for (const name of await readdir(tmpdir())) {
    if (name.startsWith(PREFIX) && hasEnded(Number.parseInt(name.slice(PREFIX.length))))
      await rm(join(tmpdir(), name), { recursive: true, force: true }).catch(() => undefined);
  }
  return await mkdtempDisposable(join(tmpdir(), `${PREFIX}${process.pid}-`));
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
