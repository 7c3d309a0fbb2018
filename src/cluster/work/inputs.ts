import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { all, type Catalog, run, runEach, type Steps } from "../../collection/catalog.ts";
import type { Job } from "../../collection/types.ts";
import type { Settings } from "../../settings/types.ts";

/** The settings that name a file which every worker needs. Cookies go into the job's jar instead. */
const CARRIED = ["weights", "profile"] as const;

export type Carried = { readonly setting: string; readonly bytes: Uint8Array };

export function readCarried(settings: Settings): Promise<Carried[]> {
  const named = CARRIED.filter((setting) => settings[setting] !== undefined);
  return Promise.all(named.map(async (setting) => ({ setting, bytes: await readFile(settings[setting]!) })));
}

export function* storeCarried(job: number, files: readonly Carried[]): Steps<void> {
  yield* run("delete from inputs where job = :job", { job });
  yield* runEach(
    "insert into inputs values (:job, :setting, :bytes)",
    files.map((file) => ({ ...file, job })),
  );
}

/** The job with copies in `folder` for the files that it names. It names no other file of this machine, and no program. */
export async function withCopies(catalog: Catalog, job: Job, folder: string): Promise<Job> {
  const files = await catalog.look(() =>
    all<Carried>("select setting, bytes from inputs where job = :id", { id: job.id }),
  );
  const copies: Record<string, string | undefined> = { cookies: undefined, browser: undefined };
  for (const setting of CARRIED) {
    const file = files.find((each) => each.setting === setting);
    copies[setting] = file && join(folder, setting);
    if (file) await writeFile(join(folder, setting), file.bytes, { mode: 0o600 });
  }
  return { ...job, settings: { ...job.settings, ...copies, sandbox: true } };
}
