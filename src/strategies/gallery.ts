import type { ClaimedPage, NewPage, NewPicture, Seed } from "../collection/types.ts";
import type { Link, Picture } from "../extract/types.ts";
import type { ReadPage } from "../pages/types.ts";
import type { Reason } from "../reasons.ts";
import type { GallerySettings } from "../settings/types.ts";
import { isAdvertiser } from "../urls/third-parties.ts";
import {
  areBanners,
  asEmbedded,
  displayedUrlOf,
  isSibling,
  isTrim,
  type Parts,
  partsOf,
  staysInPath,
} from "./gallery-parts.ts";
import { offersOf } from "./offers.ts";
import { seedScope } from "./seed-scope.ts";
import { askingOnce, selectFrom } from "./selection.ts";
import type { Plan, Strategy, StrategyContext } from "./types.ts";

/** The roles of the three levels. */
const LEVELS = ["post", "gallery", "image-page"];
/** One rank for all, so that no page is searched a second time for another level. */
const RANK = 6;
/** Pages that only refresh to, or frame, another one are no level, but a chain of them must end. */
const MOST_HOPS = 8;
/** An image page may link to its neighbours or a sponsor by images. With more, it is a list of thumbnails. */
const MOST_LINKS_ON_IMAGE_PAGE = 2;

type Searched = { readonly page: ClaimedPage; readonly read: ReadPage; readonly here: URL; readonly parts: Parts };
type Lead = { readonly link: Link; readonly leftOut?: Reason | undefined };
type Found = { readonly leads: readonly Lead[]; readonly pictures: readonly NewPicture[] };

/** A directed search: from a thumbnail post to its galleries, and from those to their image pages. */
export function galleryStrategy(context: StrategyContext): Strategy {
  const { rulesOut, rolesOf, measure } = context;
  const settings = context.settings as GallerySettings;
  const choose = context.choose && askingOnce(context.choose);
  const embedded = (pictures: readonly Picture[]) =>
    pictures.map((each) => asEmbedded(each, settings.minEmbeddedBytes));

  /** A linked image is a thumbnail or a banner, unless it leads on through its series or is all that the page has. */
  function ownPictures({ parts: { shown }, here }: Searched): NewPicture[] {
    const content = shown.filter((picture) => !isTrim(picture));
    const isAllThereIs = content.length <= MOST_LINKS_ON_IMAGE_PAGE && content.every(({ link }) => link !== undefined);
    return embedded(shown.filter(({ link }) => link === undefined || isAllThereIs || staysInPath(here, link)));
  }

  async function searchPost(searched: Searched): Promise<Found> {
    const { page, read, here, parts } = searched;
    // Only the file can tell a banner that leads away from a thumbnail that does.
    const sizes = await Promise.all(
      parts.wrapped.map(async ({ thumbnail }) => {
        const url = thumbnail?.furniture?.ifBanner && !read.noImages ? displayedUrlOf(thumbnail) : undefined;
        return url === undefined ? undefined : await measure(url, page);
      }),
    );
    const isBanner = areBanners(sizes);
    const links = parts.wrapped.filter((_, index) => !isBanner[index]).map(({ link }) => link);
    const own = embedded(parts.shown.filter(({ link }) => link === undefined || isSibling(here, link)));
    const isImagePage = links.filter(({ url }) => !isSibling(here, url)).length <= MOST_LINKS_ON_IMAGE_PAGE;
    const pictures = parts.direct.length > 0 ? parts.direct : isImagePage ? own : [];
    return await selectFrom({ read, parts, links, pictures, embedded }, { ...context, choose });
  }

  async function searchGallery(searched: Searched): Promise<Found> {
    const { page, here, parts } = searched;
    if (parts.direct.length > 0) return { leads: [], pictures: adoptIfAlone(parts.direct, page) };
    const links = parts.wrapped.map(({ link }) => link);
    const roles = await rolesOf(links.map(({ url }) => url));
    // A link back up, or across to a page of this level, does not make a page a gallery.
    const leads = links
      .filter((_, index) => roles[index] === undefined || roles[index] === "image-page")
      .map((link): Lead => ({ link, leftOut: staysInPath(here, link.url) ? undefined : "off-path" }));
    const isGallery = leads.some(({ leftOut }) => !leftOut);
    return { leads, pictures: isGallery ? [] : adoptIfAlone(ownPictures(searched), page) };
  }

  function searchImagePage(searched: Searched): Found {
    const pictures = searched.parts.direct.length > 0 ? searched.parts.direct : ownPictures(searched);
    return { leads: [], pictures: pictures.map((picture) => ({ ...picture, adopted: true })) };
  }

  function planOf({ page, read }: Searched, { leads, pictures }: Found, level: number, seed: Seed): Plan {
    const scope = seedScope(settings, seed);
    let position = 0;
    const links = leads.map(({ link, leftOut: given }): NewPage => {
      const url = new URL(link.url);
      const leftOut =
        given ??
        (scope.covers(url, link.pages) ? rulesOut(url, false) : "out-of-scope") ??
        (level > (settings.depth ?? Infinity) || page.depth >= MOST_HOPS ? "too-deep" : undefined);
      if (!leftOut) position++;
      const routed = read.way === "lean" || read.way === "reference";
      const place = { depth: page.depth + 1, role: LEVELS[level]!, rank: RANK, position };
      return { ...place, url: link.url, wraps: link.wrapsImage, routed, leftOut };
    });
    return { links, pictures, offers: [] };
  }

  return {
    needsWholePage: true,
    search: { slideSeconds: settings.show ? settings.pause : undefined },
    describe: (seed) => `its thumbnails' galleries and their image pages, on ${seedScope(settings, seed).description}`,

    followsRedirect: (page, to, seed) =>
      page.role === "seed" ||
      (!rulesOut(to, false) && !isAdvertiser(to.hostname) && seedScope(settings, seed).covers(to, true)),

    async plan(page, read, seed) {
      if (page.role === "offer") return { links: [], pictures: [], offers: offersOf(read.findings.pictures) };
      const here = new URL(read.url);
      const searched = { page, read, here, parts: partsOf(read, here) };
      const level = Math.max(0, LEVELS.indexOf(page.role));
      const onward = onwardLinksOf(searched);
      if (onward.length > 0) return planOf(searched, { leads: onward, pictures: [] }, level, seed);
      const found = await [searchPost, searchGallery, searchImagePage][level]!(searched);
      return planOf(searched, found, level + 1, seed);
    },
  };
}

/** Where a page with no pictures of its own redirects to, or what it frames. */
function onwardLinksOf({ read, parts }: Searched): Lead[] {
  if (parts.shown.some((picture) => !isTrim(picture) && !picture.doubtful)) return [];
  return read.findings.links
    .filter(({ kind, advert }) => (kind === "redirect" || kind === "frame") && !advert)
    .filter(({ url }) => !isAdvertiser(new URL(url).hostname))
    .map((link) => ({ link }));
}

/** A page with one picture of its own is an image page, and that picture is filed in its thumbnail's place. */
function adoptIfAlone(pictures: readonly NewPicture[], { wraps }: ClaimedPage): readonly NewPicture[] {
  const content = pictures.filter((picture) => !isTrim(picture));
  const own = content.length === 1 ? content : content.filter(({ link }) => link === undefined);
  return wraps && own.length === 1 ? pictures.map((picture) => ({ ...picture, adopted: true })) : pictures;
}
