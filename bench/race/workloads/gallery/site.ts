import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "vite";
import { HEIGHT, WIDTH } from "../photos/landscape.ts";
import { loadPhotos, type Photo } from "../photos/library.ts";
import { seededRandom } from "../random.ts";
import { html, jpeg, json, openRobots, readAssets } from "../resources.ts";
import { sentence, slugify, title } from "../words.ts";
import { generatedDir, type Resource, type Site } from "../workload.ts";
import type { Album, AlbumPhoto, Batch } from "./app/src/api.ts";

const ALBUM_COUNT = 80;
const BATCH_SIZE = 12;

export async function buildGallery(): Promise<Site> {
  const random = seededRandom("gallery");
  const albumSizes = Array.from({ length: ALBUM_COUNT }, () => random.integer(6, 30));
  const photos = await loadPhotos(albumSizes.reduce((sum, size) => sum + size));
  const originals = photos.map((photo) => pathsOf(photo).url);

  const { shell, assets } = await buildApp();
  const resources = new Map([["/", shell], ["/about", shell], ["/robots.txt", openRobots], ...assets]);
  for (const photo of photos) {
    const { url, thumbnailUrl } = pathsOf(photo);
    resources.set(url, jpeg(photo.full)).set(thumbnailUrl, jpeg(photo.small));
  }

  const albums = albumSizes.map((photoCount, index): Album => {
    const items = photos.splice(0, photoCount).map((photo): AlbumPhoto => ({
      id: photo.id,
      title: title(random),
      width: WIDTH,
      height: HEIGHT,
      ...pathsOf(photo),
    }));
    const name = title(random);
    const slug = `${slugify(name)}-${index + 1}`;
    const album = { slug, title: name, description: sentence(random), photoCount, coverUrl: items[0]!.thumbnailUrl };
    resources.set(`/albums/${slug}`, shell).set(`/api/albums/${slug}`, json(album));
    addBatches(resources, `/api/albums/${slug}/photos`, items);
    return album;
  });
  addBatches(resources, "/api/albums", albums);
  return { resources, originals };
}

function pathsOf({ id }: Photo): { url: string; thumbnailUrl: string } {
  const key = hash("sha256", `photo-${id}`).slice(0, 16);
  return { url: `/media/originals/${key}.jpg`, thumbnailUrl: `/media/thumbnails/${key}.jpg` };
}

function addBatches<T>(resources: Map<string, Resource>, path: string, all: readonly T[]): void {
  for (let page = 1; (page - 1) * BATCH_SIZE < all.length; page++) {
    const end = page * BATCH_SIZE;
    const batch: Batch<T> = { items: all.slice(end - BATCH_SIZE, end), nextPage: end < all.length ? page + 1 : null };
    resources.set(`${path}?page=${page}`, json(batch));
  }
}

async function buildApp(): Promise<{ shell: Resource; assets: [string, Resource][] }> {
  const outDir = join(generatedDir, "gallery-app");
  await build({
    root: join(import.meta.dirname, "app"),
    configFile: false,
    logLevel: "error",
    build: { outDir, emptyOutDir: true },
  });
  return { shell: html(await readFile(join(outDir, "index.html"), "utf8")), assets: await readAssets(outDir, "/") };
}
