import { get, run, runEach, type Steps } from "../../collection/catalog.ts";
import { pathKey } from "../../collection/names.ts";
import type { NewFile } from "../../collection/types.ts";

type Named = Pick<NewFile, "path" | "sha256" | "picture">;

const valuesOf = ({ path, sha256, picture }: Named) => ({ key: pathKey(path), path, sha256, picture });

/** Undefined when the name is taken. One that is reserved for the very same bytes is taken over. */
export function reserveName(file: Named): Steps<{ isNew: boolean } | undefined> {
  return get(
    `insert into names values (:key, :path, :sha256, :picture) on conflict (path_key) do update set picture = :picture
     where names.picture is not null and names.sha256 = :sha256 and names.path = :path returning xmax = 0 as "isNew"`,
    valuesOf(file),
  );
}

/** Ends a reservation, and leaves what is at that name. False if it was no longer the picture's. */
export function* settleName(file: Named): Steps<boolean> {
  return (
    (yield* run("update names set picture = null where path_key = :key and picture = :picture", valuesOf(file))) > 0
  );
}

/** Has whatever was written for these pictures, and not entered, deleted. Gives the number of such names. */
export function* giveUpNames(whose: string, values: Record<string, number>): Steps<number> {
  const count = yield* run(
    `with given_up as (update names set picture = null where picture is not null and ${whose} returning path, sha256)
     insert into retired select * from given_up on conflict do nothing`,
    values,
  );
  // If a crash undid this, the name could be taken over while a slow worker still deletes its file.
  if (count > 0) yield* run("set local synchronous_commit to default");
  return count;
}

/** A write may land after its name was given up and cleared, so its writer has it deleted again. */
export function* disownWrites(paths: Iterable<string>): Steps<void> {
  yield* runEach(
    `insert into retired select path, sha256 from names where path_key = :key and picture is null
     and not exists (select from files where path_key = :key)
     on conflict (path) do update set sha256 = excluded.sha256`,
    Array.from(paths, (path) => ({ key: pathKey(path) })),
  );
}
