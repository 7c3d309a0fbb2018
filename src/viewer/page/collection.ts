import { useEffect, useState } from "preact/hooks";
import type { FileRow, Pulse } from "../protocol.ts";
import { ask } from "./api.ts";

export type Picture = ReturnType<typeof pictureOf>;

export type Collection = {
  readonly pulse?: Pulse;
  /** In the order that they were saved. */
  readonly pictures: readonly Picture[];
  readonly problem?: string;
};

/** Few enough to paint at once. The rest follow in larger helpings. */
const FIRST_HELPING = 300;
const HELPING = 15_000;
const PAUSE_MS = 1000;

/** The collection, kept up to date for as long as the page is open. */
export function useCollection(): Collection {
  const [collection, setCollection] = useState<Collection>({ pictures: [] });
  useEffect(() => void follow(setCollection), []);
  return collection;
}

async function follow(show: (collection: Collection) => void): Promise<never> {
  let shown: Collection = { pictures: [] };
  for (;;) {
    try {
      const pulse = await ask("pulse", {});
      // The viewer was started again, on another folder.
      if (shown.pulse && shown.pulse.dir !== pulse.dir) location.reload();
      const pictures = await caughtUp(shown.pictures, pulse);
      const isNews = pictures !== shown.pictures || shown.problem || pulse.running !== shown.pulse?.running;
      if (isNews) show((shown = { pulse, pictures }));
    } catch (error) {
      show((shown = { ...shown, problem: (error as Error).message }));
    }
    // The first screen's thumbnails get a full pause to themselves.
    const { length } = shown.pictures;
    const isLoading = !shown.problem && length > FIRST_HELPING && length < (shown.pulse?.files ?? 0);
    await new Promise((resolve) => setTimeout(resolve, isLoading ? 20 : PAUSE_MS));
  }
}

async function caughtUp(known: readonly Picture[], { files, lastId }: Pulse): Promise<readonly Picture[]> {
  const after = known.at(-1)?.id ?? 0;
  const limit = after === 0 ? FIRST_HELPING : HELPING;
  const added = after < lastId ? (await ask("files", { after, limit })).map(pictureOf) : [];
  const all = added.length > 0 ? known.concat(added) : known;
  const count = all.findLastIndex(({ id }) => id <= lastId) + 1;
  if (count === files || (count < files && (all.at(-1)?.id ?? 0) < lastId)) return all;
  // Some have given way to better versions, or a worker has entered one after another's later one.
  const remaining = new Set(await ask("ids", {}));
  const missed = remaining.difference(new Set(all.map(({ id }) => id)));
  const from = missed.values().reduce((a, b) => Math.min(a, b), Infinity);
  const kept = all.filter(({ id }) => remaining.has(id) && id < from);
  return missed.size === 0
    ? kept
    : kept.concat((await ask("files", { after: from - 1, limit: HELPING })).map(pictureOf));
}

function pictureOf([id, type, width, height, bytes, savedAt, gallery, page, position]: FileRow) {
  return { id, type, width, height, bytes, savedAt, gallery, page, position };
}
