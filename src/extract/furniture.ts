import type { Size } from "../images/types.ts";
import { isTracker } from "../urls/third-parties.ts";
import { memoised } from "./memo.ts";
import { roleOf, startOf, withoutHashes } from "./roles.ts";
import type { ElementRecord, Furniture } from "./types.ts";

const word = (words: string): RegExp => new RegExp(`(?:^|[^a-z\\d])(?:${words})(?:$|[^a-z])`, "i");

/** A word alone proves nothing, so each counts only up to the size that such things have. */
const SIGNS: readonly (Furniture & { readonly pattern: RegExp })[] = [
  {
    what: "a logo",
    maxArea: 300_000,
    pattern: word("(?:site|custom|header)?logo(?:type)?s?|(?:navbar|site)-brand(?:ing)?|wordmark"),
  },
  {
    what: "an avatar",
    maxArea: 270_000,
    pattern: word(
      "(?:gr)?avatars?(?:url)?|userpic|profile[-_ ]?(?:pic|picture|photo|image)s?|author[-_ ]?(?:pic|photo|image|img)",
    ),
  },
  { what: "a sprite", maxArea: 2_000_000, pattern: word("sprites?(?:heet)?") },
  {
    what: "a partner's logo",
    maxArea: 90_000,
    pattern: word("clients?|partners?|brands?|awards?|certifi(?:cates?|cations?)|trusted"),
  },
  {
    what: "an icon",
    maxArea: 70_000,
    pattern: word(
      "(?:fav)?icons?|emojis?|emoticons?|smil(?:ey|ie)s?|badges?|spinner|loader|spacer|placeholder|social|payments?|flags?|captcha|qr(?:code)?|ratings?|markers?|watermark",
    ),
  },
];
const TRIM = word("next|prev(?:ious)?|arrows?|btn|buttons?|bullet|divider|separator|noise|pattern|texture");
const ADVERT = word(
  "ads?(?![-_]?\\d*[a-z])|ad[-_](?:slot|banner|unit|container|wrapper|box|leaderboard|sidebar)|adverts?|advertis(?:ing|ements?)|adsbygoogle|adserver|adslot|sponsor(?:s|ed)?|werbung|publicidad|affiliate",
);
const STAND_IN = /(?:^| )(?:blur|blurred|lqip)(?:_?(?:url|src|data_?url))?(?:$| blur)/i;
const JPEG = /\.jpe?g$/i;
/** What a sign in a photograph's own name counts for, since it may well be the subject: logo-on-a-wall.jpg. */
const SUBJECT_AREA = 45_000;
const LONGEST_NAME = 1600;
const CHROME_TAGS = new Set(["header", "nav", "footer"]);
const BANNERS = new Set(
  "728x90 970x90 970x250 468x60 234x60 320x50 320x100 300x50 300x250 336x280 300x600 160x600 120x600 120x240 125x125 88x31".split(
    " ",
  ),
);

export const ADVERT_SIGN: Furniture = { what: "an advert", maxArea: 400_000, ifBanner: true };
export const SITE_ICON: Furniture = { what: "an icon", maxArea: Number.MAX_SAFE_INTEGER };
const PAGE_TRIM: Furniture = { what: "part of the page's frame", maxArea: 45_000 };
const BANNER: Furniture = { what: "an advert", maxArea: 0, ifBanner: true };

/** From a class, key or selector, and the end of the URL. */
export function furnitureOfName(wholeName: string, url: string): Furniture | undefined {
  const name = wholeName.slice(0, LONGEST_NAME);
  const isInline = !url.startsWith("http");
  const [, host = "", path = ""] = isInline ? [] : (/^\w+:\/\/([^/:]*)[^/]*([^?]*)/.exec(url) ?? []);
  const words = name.replace(/([a-z])([A-Z])/g, "$1-$2");
  const [file = "", folder = ""] = path.split("/").slice(-2).toReversed();
  const text = `${words} ${withoutHashes(`${folder}/${file}`)}`;
  // Not /ad/: stores that spread files by their hash have such a folder.
  if (ADVERT.test(name) || /^(?:ads|adverts?)$/i.test(folder)) return ADVERT_SIGN;
  if (STAND_IN.test(name) || /\/(?:blurs?|blurred|lqip|placeholders?)\/[^/]*$/i.test(path))
    return { what: "a blurred stand-in", maxArea: 300_000 };
  const sign = SIGNS.find(({ pattern }) => pattern.test(text));
  if (sign) {
    const isSubject = describesPhotograph(file) && !sign.pattern.test(`${words} ${folder}`);
    return { what: sign.what, maxArea: isSubject ? SUBJECT_AREA : sign.maxArea };
  }
  if (
    /\/(?:[1-9]|1\d|2[0-2])\/\d{1,7}\/\d{1,7}(?:@2x)?(?:\.\w+)?$/.test(path) &&
    /tile|map/i.test(`${name} ${host} ${path}`)
  ) {
    return { what: "a tile of a map", maxArea: 512 * 512 };
  }
  if (/\/(?:themes?|skins?|templates?|plugins?|vendor|node_modules)\//i.test(path))
    return { what: "part of the site's theme", maxArea: 22_500 };
  if (TRIM.test(path.slice(path.lastIndexOf("/")))) return { what: "a button or ornament", maxArea: 66_000 };
  // The list of trackers also has hosts that serve real pictures.
  return isTracker(host) ? { ...BANNER, maxArea: 10_000 } : undefined;
}

function describesPhotograph(file: string): boolean {
  return JPEG.test(file) && (withoutHashes(file.replace(JPEG, "")).match(/[a-z]{3,}/gi)?.length ?? 0) >= 3;
}

/** For an image that a page names for social media, which is often the site's badge and not the page's picture. */
export function furnitureOfCard(url: string): Furniture | undefined {
  const name = url.slice(0, 2048).split("?", 1)[0]!.split("/").at(-1)!;
  const isBadge =
    /^(?:(?:default|site)[-_]?)?(?:og|opengraph|social|share|sharing|twitter|logo)(?:[-_]?(?:image|img|card|default|preview|banner|logo))*\.\w+$/i.test(
      name,
    );
  // Each post may have an og.jpg of its own, and a photograph is more often a JPEG than a badge is.
  const mayBePhotograph = JPEG.test(name) && !/default|site|logo/i.test(name);
  return isBadge && !mayBePhotograph
    ? { what: "the site's card for social media", maxArea: 1280 * 720 }
    : furnitureOfName("", url);
}

const namesAdvert = memoised((names) => ADVERT.test(names));

export function isAdvertBox(record: ElementRecord): boolean {
  if (startOf(record, "rel").includes("sponsored") || "data-ad-slot" in record.attrs) return true;
  return namesAdvert(roleOf(record)) || isAdvertLabel(startOf(record, "aria-label"));
}

/** "Advertisement" labels an advert. "Advertising poster, Paris, 1925" describes a picture. */
function isAdvertLabel(label: string): boolean {
  return isLabel(label, 3) && ADVERT.test(label);
}

function isLabel(text: string, maxWords: number): boolean {
  return text !== "" && text.trim().split(/\s+/, maxWords + 1).length <= maxWords;
}

/** `lineage` is the element and its ancestors, nearest first. */
export function furnitureOfElement(
  lineage: readonly ElementRecord[],
  url: string,
  link: string | undefined,
  pageUrl: string,
): Furniture | undefined {
  const near = lineage.slice(0, 4).filter(({ tag }) => tag !== "body" && tag !== "html");
  const alt = startOf(lineage[0]!, "alt");
  if (near.some(isAdvertBox) || (/^(?:advert|sponsored\b|ad$)/i.test(alt) && isLabel(alt, 3))) return ADVERT_SIGN;
  const label = isLabel(alt, 5) ? /\b(?:logo|avatar|icon|profile (?:picture|photo))\b/i.exec(alt)?.[0] : undefined;
  const named = furnitureOfName(`${near.slice(0, 3).map(roleOf).join(" ")} ${label ?? ""}`, url);
  if (named) return named;
  const { width, height } = lineage[0]!.attrs;
  const [style, classes] = [startOf(lineage[0]!, "style"), startOf(lineage[0]!, "class")];
  const side = width === height ? Number(width) || Infinity : Infinity;
  // Sharp screens get files of up to four times the size that is displayed.
  if (side <= 48) return { what: "an icon or avatar", maxArea: Math.max(128, 4 * side) ** 2 };
  const isRound =
    /border-radius:\s*(?:50%|100%|9{3})/.test(style) || /rounded-(?:full|circle)|img-circle/.test(classes);
  if (side <= 128 && (isRound || near.some((each) => /comment|author|byline|user/i.test(startOf(each, "class"))))) {
    return { what: "an avatar", maxArea: (4 * side) ** 2 };
  }
  const target = link === undefined ? undefined : new URL(link);
  const isAway = target !== undefined && target.host !== new URL(pageUrl).host;
  if (
    near.some(
      ({ tag, attrs }) =>
        (tag === "nav" && link !== undefined) || /^(?:first|prev|next|last|up)$/.test(attrs.rel ?? ""),
    )
  ) {
    return { what: "a button", maxArea: 15_000 };
  }
  if (lineage[0]?.tag === "body" || lineage[0]?.tag === "html") return { what: "a texture", maxArea: 270_000 };
  const inArticle = lineage.some(({ tag }) => tag === "article" || tag === "main" || tag === "figure");
  if (!inArticle && lineage.some(({ tag }) => CHROME_TAGS.has(tag))) {
    const leadsHome = target && !isAway && /^\/(?:index\.\w+)?$/.test(target.pathname + target.search + target.hash);
    return leadsHome ? { what: "a logo", maxArea: 300_000 } : { ...PAGE_TRIM, ifBanner: true };
  }
  return isAway || lineage.some(({ tag }) => tag === "aside") ? BANNER : undefined;
}

/** A thumbnail called arrow.jpg or logo-study.jpg, among the content, still leads to a page worth opening. */
export function mayLeadToPicture(
  sign: Furniture,
  lineage: readonly ElementRecord[],
  link: string,
  pageUrl: string,
): boolean {
  const { host, pathname, search } = new URL(link);
  const isOwnPage = host === new URL(pageUrl).host && pathname + search !== "/";
  const isNamedOnly = furnitureOfName(lineage.slice(0, 3).map(roleOf).join(" "), "") === undefined;
  // Galleries often call their thumbnails icons.
  const isInGallery =
    sign.what === "an icon" && lineage.slice(0, 4).some((each) => /gallery|album/i.test(roleOf(each)));
  return (
    isOwnPage &&
    (isNamedOnly || isInGallery) &&
    /logo|ornament|theme|an icon$/.test(sign.what) &&
    !lineage.some(({ tag }) => CHROME_TAGS.has(tag))
  );
}

export function confirmsFurniture({ maxArea, ifBanner }: Furniture, { width, height }: Size): boolean {
  if (width * height <= maxArea) return true;
  return (
    ifBanner === true &&
    (BANNERS.has(`${width}x${height}`) || (maxArea > 0 && BANNERS.has(`${width / 2}x${height / 2}`)))
  );
}
