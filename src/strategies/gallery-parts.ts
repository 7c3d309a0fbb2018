import type { NewPicture } from "../collection/types.ts";
import { confirmsFurniture, SITE_ICON } from "../extract/furniture.ts";
import { areKin, sizeHint } from "../extract/kinship.ts";
import type { Candidate, Furniture, Link, Picture, Renditions } from "../extract/types.ts";
import type { Size } from "../images/types.ts";
import type { ReadPage } from "../pages/types.ts";
import { isAdvertiser } from "../urls/third-parties.ts";

/** What a directed search sees in a page. */
export type Parts = {
  /** The images that its links lead to, without their thumbnails. */
  readonly direct: readonly Picture[];
  /** Its links around images, each with the image, in page order. */
  readonly wrapped: readonly { readonly link: Link; readonly thumbnail: Picture | undefined }[];
  /** All that it displays. */
  readonly shown: readonly Picture[];
};

const BANNER: Furniture = { what: "an advert", maxArea: 0, ifBanner: true };
const WIDEST_THUMBNAIL = 3;
/** A displayed image whose URL gives no size is taken to be at least this wide. */
const UNNAMED_SIZE = 400;

export function partsOf(read: ReadPage, here: URL): Parts {
  const { links, pictures } = read.findings;
  const content = pictures.filter(({ doubtful }) => !doubtful);
  const direct = content.flatMap((picture) => linkedImageOf(picture) ?? []);
  const thumbnails = new Map(pictures.toReversed().map((picture) => [picture.link, picture]));
  const isAdvert = ({ advert, url }: Link): boolean => {
    const { hostname } = new URL(url);
    return advert || (hostname !== here.hostname && isAdvertiser(hostname));
  };
  // What only metadata, a style sheet or a script names is all that some image pages have.
  const named = content.every(isTrim)
    ? pictures.filter(({ doubtful, furniture }) => doubtful && furniture !== SITE_ICON)
    : [];
  return {
    direct,
    wrapped: links
      .filter((link) => link.wrapsImage && link.url !== here.href && !isAdvert(link))
      .map((link) => ({ link, thumbnail: thumbnails.get(link.url) })),
    shown: [...content, ...named],
  };
}

/** Its name or its place says that it is a logo, an advert or the like. */
export function isTrim({ furniture }: Picture): boolean {
  return Boolean(furniture?.maxArea);
}

/** The picture less its thumbnail, if a link or a lightbox leads to an image of it. */
function linkedImageOf(picture: Picture): Picture | undefined {
  const isLinked = ({ linked }: Candidate): boolean => linked === true;
  const hasLink = picture.sets.flat().some(isLinked);
  // Metadata names a larger version of one picture on many a page that links to none.
  if (isTrim(picture) || (!hasLink && (picture.link !== undefined || picture.main))) return undefined;
  const displayed = displayedUrlOf(picture);
  const isLarger = ({ url, shown, spare }: Candidate, set: Renditions): boolean =>
    displayed !== undefined &&
    !shown &&
    !spare &&
    (areKin(url, displayed) || set.every((each) => each.url !== displayed)) &&
    (sizeHint(url) ?? Infinity) > (sizeHint(displayed) ?? UNNAMED_SIZE);
  const sets = picture.sets
    .filter((set) => set.some((each) => isLinked(each) || isLarger(each, set)))
    .map((set) => set.filter((each) => isLinked(each) || !each.shown));
  return sets.length > 0 ? { ...picture, sets, link: undefined, opens: undefined } : undefined;
}

export function displayedUrlOf({ sets }: Picture): string | undefined {
  return sets.flat().findLast(({ shown, url }) => shown && !url.startsWith("data:"))?.url;
}

export function asEmbedded(picture: Picture, minBytes: number): NewPicture {
  return { ...picture, minBytes, furniture: { ...(picture.furniture ?? BANNER), ifBanner: true } };
}

/** Which of a page's linked images are banners. A size that most of them share is that of its thumbnails. */
export function areBanners(sizes: readonly (Size | undefined)[]): boolean[] {
  const keyOf = (size: Size | undefined): string => `${size?.width}x${size?.height}`;
  const alike = Map.groupBy(sizes, keyOf);
  return sizes.map((size) => {
    if (!size) return false;
    if (Math.max(size.width / size.height, size.height / size.width) > WIDEST_THUMBNAIL) return true;
    return confirmsFurniture(BANNER, size) && 2 * alike.get(keyOf(size))!.length <= sizes.length;
  });
}

/** On the same host, and in the page's folder or below it. */
export function staysInPath(page: URL, link: string): boolean {
  const { host, pathname } = new URL(link);
  return host === page.host && pathname.startsWith(page.pathname.replace(/[^/]*$/, ""));
}

/** The same address but for its numbers, as the next picture of a series has. */
export function isSibling(page: URL, link: string): boolean {
  const { host, pathname, search } = new URL(link);
  const shapeOf = (path: string): string => path.replaceAll(/\d+/g, "0");
  return host === page.host && shapeOf(pathname + search) === shapeOf(page.pathname + page.search);
}
