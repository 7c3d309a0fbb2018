import { randomUUID } from "node:crypto";
import { copyFile, link, lstat, mkdir, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CLUSTER_MARK, STATE_FOLDER } from "../../collection/database.ts";
import { hashOf } from "../../collection/file-store.ts";
import { Folders } from "../../collection/folders.ts";
import { folderShelf } from "../../collection/stored-path.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { Source } from "../../images/types.ts";
import type { Depot } from "./depot.ts";

/** A folder that every worker has mounted. */
export class SharedDisk implements Depot {
  readonly dir: string;
  /** The shift whose drafts these are. */
  writer = 0;
  readonly #drafts: string;
  readonly #folders: Folders;

  constructor(dir: string) {
    [this.dir, this.#drafts, this.#folders] = [dir, join(dir, STATE_FOLDER, "drafts"), new Folders(dir)];
  }

  find(path: string) {
    return folderShelf(this.dir).find(path);
  }

  prepare(path: string): string {
    return this.#folders.makeFor(path);
  }

  async hashAt(path: string): Promise<string | undefined> {
    const file = join(this.dir, path);
    const found = await lstat(file).catch(unlessMissing);
    return found && (found.isFile() ? await hashOf(file).catch(unlessMissing) : "");
  }

  async put(path: string, source: Source, _sha256: string, modified: Date | undefined): Promise<void> {
    const [draft, file] = [join(this.#drafts, `${this.writer}-${randomUUID()}`), join(this.dir, path)];
    try {
      await (typeof source === "string" ? copyFile(source, draft) : writeFile(draft, source));
      if (modified) await utimes(draft, new Date(), modified);
      await place(draft, file).catch(async (error: unknown) => {
        // Another worker has removed the folder with its last file.
        unlessMissing(error);
        await mkdir(dirname(file), { recursive: true });
        await place(draft, file);
      });
    } finally {
      await rm(draft, { force: true });
    }
  }

  remove(path: string): Promise<void> {
    return this.#folders.remove(path);
  }

  /** Deletes the drafts of shifts that are over. */
  async tidy(currentShifts: () => Promise<number[]>): Promise<void> {
    await mkdir(this.#drafts, { recursive: true });
    const names = await readdir(this.#drafts);
    const current = await currentShifts();
    for (const name of names)
      if (!current.includes(Number.parseInt(name))) await rm(join(this.#drafts, name), { force: true });
  }

  readMark(): Promise<string | undefined> {
    return readFile(join(this.dir, CLUSTER_MARK), "utf8").catch(() => undefined);
  }

  async writeMark(mark: string): Promise<void> {
    try {
      await mkdir(this.#drafts, { recursive: true });
      await writeFile(join(this.dir, CLUSTER_MARK), mark, { flush: true });
    } catch (cause) {
      throw new UsageError(`Cannot write in ${this.dir} (${messageOf(cause)}). Choose another --dir.`, { cause });
    }
  }
}

/** A link never overwrites. Some network disks have none. */
function place(draft: string, file: string): Promise<void> {
  return link(draft, file).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code === "EEXIST") return;
    if (!["EPERM", "ENOTSUP", "ENOSYS"].includes(error.code!)) throw error;
    await rename(draft, file);
  });
}

function unlessMissing(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
}
