import sharp from "sharp";
import { loadLargePhoto } from "./photos/large.ts";
import { html, jpeg, openRobots } from "./resources.ts";
import { CAPPED_BYTES_PER_SECOND, type Resource, type Site } from "./workload.ts";

const ALBUM_COUNT = 4;
const PHOTOS_PER_ALBUM = 9;
const PHOTO_WIDTH = 3900;
const THUMBNAIL_WIDTH = 300;

/** A photographer's site: server-rendered albums, whose thumbnails link to the originals. */
export async function buildRerun(): Promise<Site> {
  const resources = new Map([["/robots.txt", openRobots]]);
  const originals: string[] = [];

  async function publish(id: number): Promise<string> {
    const [original, thumbnail] = [`/photos/${id}.jpg`, `/thumbnails/${id}.jpg`];
    const body = await loadLargePhoto(id, PHOTO_WIDTH);
    resources.set(original, jpeg(body)).set(thumbnail, jpeg(await sharp(body).resize(THUMBNAIL_WIDTH).toBuffer()));
    originals.push(original);
    return `<a href="${original}"><img src="${thumbnail}" width="${THUMBNAIL_WIDTH}" alt="Photo ${id}"></a>`;
  }

  const albumLinks: string[] = [];
  for (let album = 1; album <= ALBUM_COUNT; album++) {
    const ids = Array.from({ length: PHOTOS_PER_ALBUM }, (_, index) => (album - 1) * PHOTOS_PER_ALBUM + index + 1);
    resources.set(`/albums/${album}/`, page(`Album ${album}`, await Promise.all(ids.map(publish))));
    albumLinks.push(`<a href="/albums/${album}/">Album ${album}</a>`);
  }
  resources.set("/", page("Albums", albumLinks));
  return { resources, originals, bytesPerSecond: CAPPED_BYTES_PER_SECOND };
}

const page = (title: string, items: readonly string[]): Resource =>
  html(`<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title}</title></head>
<body><nav><a href="/">Home</a></nav><main><h1>${title}</h1>${items.join("\n")}</main></body>
</html>`);
