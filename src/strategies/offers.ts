import type { NewPicture } from "../collection/types.ts";
import type { Link, Picture } from "../extract/types.ts";

const MAX_OFFERS = 8;
/** A page with more pictures of its own than this is an album. */
const MAX_ON_DETAIL_PAGE = 2;

const isContent = ({ furniture }: Picture): boolean => !furniture?.maxArea;

/** The pictures of a page that could be the one that its thumbnail shows, the likeliest first. */
export function offersOf(pictures: readonly Picture[]): Picture[] {
  const promise = ({ main, doubtful, link, furniture }: Picture): number =>
    4 * Number(!furniture) + 2 * Number(link === undefined) + 2 * Number(!doubtful) + 3 * Number(main === true);
  return pictures
    .filter(isContent)
    .toSorted((a, b) => promise(b) - promise(a))
    .slice(0, MAX_OFFERS);
}

const ORIGINAL =
  /^\W*(?:(?:view|download|open|see|get)\s+)?(?:the\s+)?(?:original|full[- ]?(?:size|res(?:olution)?)|hi(?:gh)?[- ]?res(?:olution)?|download(?=\s*(?:$|\(|image|photo|picture)))\b/i;

/** The link's words say that it leads to a picture's file, although its URL does not. */
export function promisesOriginal({ text, wrapsImage, advert, kind }: Link): boolean {
  return kind === "anchor" && !wrapsImage && !advert && text.length < 60 && ORIGINAL.test(text);
}

export function asPicture({ url }: Link): Picture {
  return { sets: [[{ url, spare: false, shown: false }]], doubtful: true };
}

/** On a page that is there to show one picture, marks that picture as its thumbnail's. */
export function adoptIfDetail(pictures: readonly Picture[]): readonly NewPicture[] {
  const content = pictures.filter((picture) => isContent(picture) && !picture.doubtful);
  const own = content.length === 1 ? content : content.filter(({ link }) => link === undefined);
  const isDetail = own.length === 1 || (own.length <= MAX_ON_DETAIL_PAGE && own.some(({ main }) => main));
  const chosen = own.find(({ main }) => main) ?? own[0];
  return isDetail
    ? pictures.map((picture) => (picture === chosen ? { ...picture, adopted: true } : picture))
    : pictures;
}
