import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { lstat, mkdir, realpath, rename, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { STATE_FOLDER } from "../../collection/database.ts";
import type { Listed } from "../../collection/inventory.ts";
import type { DiskPath } from "../../collection/mirror-paths.ts";
import type { Bucket } from "../../collection/open.ts";
import { bytesOf } from "../../collection/stored-path.ts";
import { type Condition, conditionOf, pathsIn, placeOf } from "./inspect.ts";

/** How files are checked and put back, where a collection keeps them. */
export type Keeping = {
  /** A folder for files that are on their way. */
  readonly drafts: string;
  paths(): AsyncIterable<string>;
  conditionOf(file: Listed): Promise<Condition>;
  /** Why nothing may be written at this path. */
  objectionTo(path: string): Promise<string | undefined>;
  /** Gives where it has moved a file that was in the way. */
  restore(file: Listed, draft: string): Promise<string | undefined>;
};

export function inFolder(dir: string, hasMirror: boolean): Keeping {
  const isTaken = (name: DiskPath): Promise<boolean> => lstat(name).then(Boolean, () => false);
  return {
    drafts: join(dir, STATE_FOLDER, "partial"),
    paths: () => pathsIn(dir, hasMirror),
    conditionOf: (file) => conditionOf(placeOf(dir, file), file),

    // A collection may have come from someone else, with paths or links that lead out of it.
    async objectionTo(path) {
      let folder = dirname(join(dir, path));
      while (!existsSync(folder)) folder = dirname(folder);
      const [root, real] = [(await realpath(dir)) + sep, (await realpath(folder)) + sep];
      const isInside = real.startsWith(root) && !real.startsWith(root + STATE_FOLDER + sep);
      return isInside ? undefined : "its path leads out of the collection";
    },

    async restore(file, draft) {
      const place = placeOf(dir, file);
      await mkdir(dirname(join(dir, file.path)), { recursive: true });
      const aside = (await isTaken(place)) ? await nameAside(file, (path) => isTaken(join(dir, path))) : undefined;
      if (aside !== undefined) await rename(place, join(dir, aside));
      await rename(draft, place);
      return aside;
    },
  };
}

export function inBucket(bucket: Bucket): Keeping {
  return {
    drafts: tmpdir(),
    paths: () => bucket.paths(),

    async conditionOf({ path, sha256 }) {
      const found = await bucket.find(path);
      return !found ? "missing" : hash("sha256", await bytesOf(found.source)) === sha256 ? "intact" : "changed";
    },

    objectionTo: (path) =>
      Promise.resolve(path.split("/").includes("..") ? "its path leads out of the collection" : undefined),

    async restore(file, draft) {
      const aside = (await bucket.has(file.path)) ? await nameAside(file, (path) => bucket.has(path)) : undefined;
      if (aside !== undefined) await bucket.move(file.path, aside);
      await bucket.put(file.path, draft, file.sha256!, (await stat(draft)).mtime);
      return aside;
    },
  };
}

async function nameAside({ path }: Listed, isTaken: (path: string) => Promise<boolean>): Promise<string> {
  for (let number = 1; ; number++) {
    const aside = path.replace(/(\.\w+)?$/, `.changed${number > 1 ? `-${number}` : ""}$1`);
    if (!(await isTaken(aside))) return aside;
  }
}
