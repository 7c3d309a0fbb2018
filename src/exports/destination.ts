import { mkdir, mkdtemp, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UsageError } from "../errors.ts";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** Claims the name `out` for `fill`, and gives it up again if that fails. */
export async function intoNewFile(out: string, fill: (path: string) => Promise<void>): Promise<void> {
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, "", { flag: "wx" }).catch((cause: unknown) => {
    if (!hasCode(cause, "EEXIST", "EISDIR")) throw cause;
    throw new UsageError(`${out} exists already, and an export overwrites nothing. Give --out a new name.`, { cause });
  });
  try {
    await fill(out);
  } catch (error) {
    await rm(out, { force: true });
    throw error;
  }
}

/** `fill` works in a hidden folder, so that `out` never holds half an export that could pass for a whole one. */
export async function intoEmptyFolder(out: string, fill: (path: string) => Promise<void>): Promise<void> {
  const taken = new UsageError(
    `${out} is not an empty folder, and an export overwrites nothing. Give --out a new name.`,
  );
  const created = await mkdir(out, { recursive: true }).catch((error: unknown) => {
    throw hasCode(error, "EEXIST") ? taken : error;
  });
  if ((await readdir(out)).length > 0) throw taken;
  const draft = await mkdtemp(join(out, ".unfinished-"));
  try {
    await fill(draft);
    if ((await readdir(out)).length > 1) throw taken;
    for (const name of await readdir(draft)) await rename(join(draft, name), join(out, name));
  } finally {
    await rm(draft, { recursive: true, force: true });
    if (created && (await readdir(out)).length === 0) await rmdir(out);
  }
}
