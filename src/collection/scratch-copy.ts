import { copyFileSync, existsSync, linkSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { Database, STATE_FOLDER } from "./database.ts";

export type ScratchCopy = Disposable & { readonly dir: string };

/**
 * A collection to try things on, which lasts until it is disposed of. Only the jobs in `jobs` have work left in it.
 * `db` must be the writer of `dir`, as there is room for one copy.
 */
export function scratchCopy(db: Database, dir: string, jobs: readonly number[]): ScratchCopy {
  const copy = join(dir, STATE_FOLDER, "dry-run");
  const remove = (): void => rmSync(copy, { recursive: true, force: true });
  using undo = new DisposableStack();
  undo.defer(remove);
  // A run that was killed leaves its copy behind.
  remove();
  mkdirSync(join(copy, STATE_FOLDER), { recursive: true });
  db.run("vacuum into :path", { path: join(copy, STATE_FOLDER, "catalog.sqlite") });
  {
    using twin = Database.forWriting(copy);
    twin.run("update jobs set finished = 1, round = round + 1 where id not in (select value from json_each(:jobs))", {
      jobs: JSON.stringify(jobs),
    });
  }
  for (const { path } of db.iterate<{ path: string }>("select path from files")) {
    const [from, to] = [join(dir, path), join(copy, path)];
    if (to.startsWith(copy + sep) && existsSync(from)) share(from, to);
  }
  undo.move();
  return { dir: copy, [Symbol.dispose]: remove };
}

/** New pictures are compared with the pixels of saved ones. */
function share(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    linkSync(from, to);
  } catch {
    // FAT and some network disks have no hard links.
    copyFileSync(from, to);
  }
}
