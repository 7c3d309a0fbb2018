import { mkdir, mkdtempDisposable, open, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Traffic } from "../server/messages.ts";
import type { ServedWorkload } from "../server/start.ts";
import type { Contender } from "./contenders.ts";
import { type Measurement, measureNode } from "./measure.ts";
import { type Score, scoreFolder } from "./score.ts";

export type Run = Measurement & Score & Traffic & { readonly contender: string; readonly output: string };

/** The name under which a contender that runs again has its first run listed. */
export const FIRST_RUN = "first-run";

/** The contender's own run comes first in the result. */
export async function runContender(contender: Contender, served: ServedWorkload): Promise<Run[]> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), "race-run-"));
  const dir = join(scratch.path, "pictures");
  await mkdir(dir);

  async function runAs(name: string): Promise<Run> {
    const logPath = join(scratch.path, "output.log");
    await using log = await open(logPath, "w");
    const measurement = await measureNode(contender.nodeArguments(served, dir), scratch.path, log.fd);
    return {
      contender: name,
      ...measurement,
      ...(await scoreFolder(dir, served.pictures)),
      ...(await served.takeTraffic()),
      output: await readFile(logPath, "utf8"),
    };
  }

  const earlier = contender.runsAgain ? [await runAs(FIRST_RUN)] : [];
  return [await runAs(contender.name), ...earlier];
}
