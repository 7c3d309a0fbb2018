import { fork } from "node:child_process";
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { WorkloadName } from "../workloads/workload.ts";
import type { Picture, Ready, Traffic } from "./messages.ts";

export type ServedWorkload = AsyncDisposable & {
  /** What a crawler is pointed at: the home page, or the list where the site has no pages. */
  readonly target: string;
  /** A file with the URL of each full-size picture, one to a line. */
  readonly listFile: string;
  readonly pictures: readonly Picture[];
  /** What was served since the last call. */
  takeTraffic(): Promise<Traffic>;
};

export async function startServer(name: WorkloadName): Promise<ServedWorkload> {
  await using stack = new AsyncDisposableStack();
  const child = stack.use(fork(join(import.meta.dirname, "main.ts"), [name]));
  const stopped = new Promise<never>((_, reject) => {
    child.once("exit", () => reject(new Error(`The ${name} server stopped. Its output is above.`)));
  });
  const nextMessage = <T>(): Promise<T> =>
    Promise.race([stopped, new Promise<T>((resolve) => child.once("message", resolve))]);

  const { url, pictures, listed } = await nextMessage<Ready>();
  const scratch = stack.use(await mkdtempDisposable(join(tmpdir(), "race-list-")));
  const listFile = join(scratch.path, "urls.txt");
  await writeFile(listFile, listed.map((entry) => `${entry}\n`).join(""));

  const owned = stack.move();
  return {
    target: name === "list" || name === "filter" ? listFile : url,
    listFile,
    pictures,
    takeTraffic() {
      child.send("traffic");
      return nextMessage<Traffic>();
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
