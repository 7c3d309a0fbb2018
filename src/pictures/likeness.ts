import type * as Compare from "../images/compare.ts";
import { distance, nominates } from "../images/fingerprint.ts";
import type { Pixels } from "../images/types.ts";
import { areaOf, hasPixels, isBetter, type Version } from "./types.ts";

/** A comparison decodes both files, so only the nearest few get one. */
const MAX_COMPARED = 4;
/** A crop is taken for a thumbnail only up to this area. A larger one may be a picture in its own right. */
export const THUMBNAIL_AREA = 640 * 640;

// sharp takes a while to load, and commands that only read the catalog never need it.
const compare = (): Promise<typeof Compare> => import("../images/compare.ts");

type Decodable = Version & Pixels;

/** Runs a comparison, with both files at hand. */
async function test(comparison: (a: Pixels, b: Pixels) => Promise<boolean>, ...pair: [Decodable, Decodable]) {
  const atHand = async (each: Decodable): Promise<Pixels> =>
    each.fetch && each.file ? { ...each, source: await each.fetch(each.file) } : each;
  return comparison(...(await Promise.all([atHand(pair[0]), atHand(pair[1])])));
}

/** For two images that a page or a rule has paired: whether the lesser shows the better. */
export async function isVersionOf(lesser: Version, better: Version): Promise<boolean> {
  if (lesser.sha256 === better.sha256) return true;
  if (!hasPixels(lesser) || !hasPixels(better)) return false;
  const { showsSamePicture, isRecodedCopy, isScaledCopy } = await compare();
  if (areaOf(lesser) === areaOf(better)) return test(isRecodedCopy, lesser, better);
  // The tolerant test cannot tell the shots of a burst apart, so it is kept for what could be a thumbnail.
  return test(areaOf(lesser) < 0.8 * areaOf(better) ? showsSamePicture : isScaledCopy, lesser, better);
}

/** The one of a page's pictures that a thumbnail, which leads to them, shows. */
export async function pictureOfThumbnail(
  thumbnail: Version,
  pictures: readonly Version[],
): Promise<Version | undefined> {
  if (!hasPixels(thumbnail)) return undefined;
  const { mayBeCrop } = await compare();
  const larger = pictures.filter(hasPixels).filter((each) => isBetter(each, thumbnail));
  const likely = [
    ...nearest(
      thumbnail,
      larger.filter((each) => nominates(thumbnail, each)),
    ),
    ...larger.filter((each) => mayBeCrop(thumbnail, each)).slice(0, MAX_COMPARED),
  ];
  for (const each of new Set([
    ...likely,
    ...(larger.length <= 40 ? nearest(thumbnail, larger, 40) : nearest(thumbnail, larger)),
  ])) {
    if (await isVersionOf(thumbnail, each)) return each;
  }
  return undefined;
}

/** The picture of a page that its card for social media was cut from, and perhaps blown up. */
export async function pictureOfCard(card: Version, pictures: readonly Version[]): Promise<Version | undefined> {
  const isCard = ({ width, height }: Version): boolean =>
    width / height >= 1.75 && width / height <= 2.05 && width <= 1280;
  if (!hasPixels(card) || !isCard(card)) return undefined;
  const { showsSamePicture } = await compare();
  const others = pictures.filter(hasPixels).filter((each) => !isCard(each) && 2 * areaOf(each) > areaOf(card));
  return (await filterInTurn(nearest(card, others, 12), (each) => test(showsSamePicture, card, each)))[0];
}

/** Those of `others` that are `version` at another size, on the evidence of the pixels alone. */
export async function renditionsAmong(
  version: Version,
  others: readonly Version[],
  similarToo: boolean,
): Promise<Version[]> {
  if (!hasPixels(version) || others.length === 0) return [];
  const { isScaledCopy, isRecodedCopy, looksAlike } = await compare();
  const nominees = nearest(
    version,
    others.filter(hasPixels).filter((each) => similarToo || nominates(version, each)),
  );
  return filterInTurn(nominees, async (other) => {
    const [lesser, better] = isBetter(version, other) ? [other, version] : [version, other];
    if (similarToo && (await test(looksAlike, lesser, better))) return true;
    return test(areaOf(lesser) === areaOf(better) ? isRecodedCopy : isScaledCopy, lesser, better);
  });
}

/** Those of `others` that are a thumbnail cut from `version`, or that it is a thumbnail cut from. */
export async function cropsAmong(version: Version, others: readonly Version[]): Promise<Version[]> {
  if (!hasPixels(version) || others.length === 0) return [];
  const { mayBeCrop, isCroppedCopy } = await compare();
  const ordered = (other: Decodable): [Decodable, Decodable] =>
    isBetter(version, other) ? [other, version] : [version, other];
  const nominees = others.filter(hasPixels).filter((other) => mayBeCrop(...ordered(other)));
  return filterInTurn(nominees.slice(0, MAX_COMPARED), (other) => test(isCroppedCopy, ...ordered(other)));
}

function nearest<T extends Pixels>(to: Pixels, others: readonly T[], count = MAX_COMPARED): T[] {
  const measured = others.map((other) => ({ other, apart: distance(to, other) }));
  return measured
    .toSorted((a, b) => a.apart - b.apart)
    .slice(0, count)
    .map(({ other }) => other);
}

async function filterInTurn<T>(items: readonly T[], test: (item: T) => Promise<boolean>): Promise<T[]> {
  const passed = [];
  for (const item of items) if (await test(item)) passed.push(item);
  return passed;
}
