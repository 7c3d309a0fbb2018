import { Readable } from "node:stream";
import { bytesOf } from "../collection/stored-path.ts";
import { savedPictures } from "./saved-pictures.ts";
import type { Outgoing, Plan, SavedPicture } from "./types.ts";

const AT_ONCE = 4;

/** Maps in order, a few ahead of the reader, and drops what maps to nothing. */
export function ahead<In, Out>(
  items: Iterable<In> | AsyncIterable<In>,
  map: (item: In) => Promise<Out | undefined>,
): AsyncIterable<Out> {
  return Readable.from(items, { highWaterMark: 1 }).flatMap(
    async (item: In) => {
      const mapped = await map(item);
      return mapped === undefined ? [] : [mapped];
    },
    { concurrency: AT_ONCE },
  );
}

/** The selected pictures with their bytes. `onMissing` hears of those whose file has gone. */
export function outgoing(plan: Plan, onMissing: (picture: SavedPicture) => void): AsyncIterable<Outgoing> {
  return ahead(savedPictures(plan), async (picture) => {
    const found = await plan.collection.shelf.find(picture.path);
    if (found === undefined) {
      onMissing(picture);
      return undefined;
    }
    const data = await bytesOf(found.source);
    const stored = { ...picture, data, bytes: data.length, modified: found.modified };
    return plan.convert && picture.type !== plan.convert ? converted(stored, plan) : stored;
  });
}

async function converted(picture: Outgoing, { warn }: Plan): Promise<Outgoing> {
  const { toJpeg } = await import("../images/preview.ts");
  try {
    const data = await toJpeg(picture.data);
    return { ...picture, data, bytes: data.length, type: "jpeg", path: picture.path.replace(/(\.\w+)?$/, ".jpg") };
  } catch {
    warn(`${picture.path} cannot be converted, so it goes out as it is. --types leaves such files out.`);
    return picture;
  }
}
