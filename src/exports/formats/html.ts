import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Preview, preview, THUMBNAIL } from "../../images/preview.ts";
import { extensionOf } from "../../images/types.ts";
import { ahead } from "../outgoing.ts";
import type { Outgoing, Writer } from "../types.ts";
import { copyInto } from "./files.ts";
import { galleryPage, pageName, type Tile } from "./html-page.ts";

const PER_PAGE = 500;

export const writeGallery: Writer = async (pictures, out, { collection: { dir } }) => {
  await mkdir(join(out, "thumbnails"));
  let tiles: Tile[] = [];
  let [number, count] = [1, 0];
  const finishPage = async (hasNext: boolean): Promise<void> => {
    await writeFile(join(out, pageName(number)), galleryPage(basename(dir), tiles, number++, hasNext));
    tiles = [];
  };
  for await (const { picture, small } of ahead(pictures, withThumbnail)) {
    if (tiles.length === PER_PAGE) await finishPage(true);
    const file = await copyInto(out, picture, `pictures/${picture.path}`);
    const thumbnail = small ? `thumbnails/${++count}.${extensionOf(small.type)}` : file;
    if (small) await writeFile(join(out, thumbnail), small.data);
    const { data: _data, ...facts } = picture;
    tiles.push({ ...facts, file, thumbnail });
  }
  await finishPage(false);
};

/** Browsers show some of the types that sharp cannot decode, so those stand for themselves. */
async function withThumbnail(picture: Outgoing): Promise<{ picture: Outgoing; small: Preview | undefined }> {
  return { picture, small: await preview(picture.data, picture.type, THUMBNAIL).catch(() => undefined) };
}
