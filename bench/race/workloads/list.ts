import { loadPhotos } from "./photos/library.ts";
import { jpeg, openRobots } from "./resources.ts";
import type { Site } from "./workload.ts";

const PHOTO_COUNT = 2400;

export async function buildList(): Promise<Site> {
  const photos = await loadPhotos(PHOTO_COUNT);
  const files = new Map(photos.map(({ id, full }) => [`/files/photo-${id}.jpg`, jpeg(full)]));
  return { resources: new Map([["/robots.txt", openRobots], ...files]), originals: [...files.keys()] };
}
