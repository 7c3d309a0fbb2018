import { loadLargePhoto } from "./photos/large.ts";
import { jpeg, openRobots } from "./resources.ts";
import { CAPPED_BYTES_PER_SECOND, FILTER_MIN_WIDTH, type Site } from "./workload.ts";

const PHOTO_COUNT = 50;

/** Nine photos in ten are a little too narrow, which neither their names nor their lengths tell. */
export async function buildFilter(): Promise<Site> {
  const photos = await Promise.all(
    Array.from({ length: PHOTO_COUNT }, async (_, index) => {
      const id = index + 1;
      const isWanted = id % 10 === 0;
      const body = await loadLargePhoto(id, FILTER_MIN_WIDTH + (isWanted ? 200 : -100));
      return { path: `/files/photo-${id}.jpg`, body, isWanted };
    }),
  );
  return {
    resources: new Map([["/robots.txt", openRobots], ...photos.map(({ path, body }) => [path, jpeg(body)] as const)]),
    originals: photos.filter(({ isWanted }) => isWanted).map(({ path }) => path),
    listed: photos.map(({ path }) => path),
    bytesPerSecond: CAPPED_BYTES_PER_SECOND,
  };
}
