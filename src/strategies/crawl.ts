import type { ClaimedPage, NewPage, Seed } from "../collection/types.ts";
import type { Link, Picture } from "../extract/types.ts";
import { siteOf } from "../urls/sites.ts";
import type { ReadPage } from "../pages/types.ts";
import type { Reason } from "../reasons.ts";
import { namesImage } from "../urls/kinds.ts";
import { continues, type Scope, scopeOf } from "../urls/scope.ts";
import { isAdvertiser } from "../urls/third-parties.ts";
import { adoptIfDetail, asPicture, offersOf, promisesOriginal } from "./offers.ts";
import { RANK, type Strategy, type StrategyContext } from "./types.ts";

/**
 * A `page` is in scope. The rest lie outside it: an `embed` is framed by a page, an `album` is on the seed's site
 * behind a thumbnail, and an `offer` gives only the picture of the thumbnail that links to it.
 */
const RANKS = { ...RANK, album: 2, embed: 4, page: 6 };
type Role = keyof typeof RANKS;

/** Breadth first over the seed's scope, and one step beyond it behind each thumbnail. */
export function crawlStrategy({ settings, rulesOut }: StrategyContext): Strategy {
  const scopes = new WeakMap<Seed, { landing: string | null; scope: Scope }>();
  const scopeFor = (seed: Seed): Scope => {
    const { url, landing } = seed;
    if (scopes.get(seed)?.landing !== landing)
      scopes.set(seed, { landing, scope: scopeOf(settings.scope, new URL(url), new URL(landing ?? url)) });
    return scopes.get(seed)!.scope;
  };
  const isHome = (url: URL, seed: Seed): boolean =>
    [seed.url, seed.landing].some((own) => own !== null && isOneSite(new URL(own), url));

  /** A redirect may have taken the page out of what its link promised. */
  const roleOf = (page: ClaimedPage, url: URL, seed: Seed): Role => {
    const role = page.role as Role;
    if (role === "page" && page.wraps && !scopeFor(seed).covers(url, true))
      return isHome(url, seed) ? "album" : "offer";
    return role === "album" && !isHome(url, seed) ? "offer" : role;
  };

  const roleFor = (link: Link, url: URL, from: Role, read: ReadPage, seed: Seed): Role | Reason | undefined => {
    const isFull = from === "page" || from === "seed" || from === "list";
    const isAdvert = link.advert || (!isHome(url, seed) && isAdvertiser(url.hostname));
    const isEmpty = (): boolean =>
      read.findings.pictures.every(({ furniture, doubtful }) => furniture !== undefined || doubtful);
    if (link.kind === "feed") return settings.sitemap && isFull && isHome(url, seed) ? "list" : undefined;
    if (link.kind === "redirect" && (from === "seed" || !isFull) && isEmpty()) return from;
    if (from === "offer") return undefined;
    if (isFull && scopeFor(seed).covers(url, link.pages) && !(link.kind === "frame" && isAdvert)) return "page";
    if (isAdvert || from === "list") return isFull ? "out-of-scope" : undefined;
    if (link.kind === "frame") return "embed";
    if (link.wrapsImage) {
      const isOwn = from === "embed" ? isOneSite(new URL(read.url), url) : isFull && isHome(url, seed);
      return isOwn ? "album" : "offer";
    }
    if (isFull) return "out-of-scope";
    return link.pages && continues(new URL(read.url), url) ? from : undefined;
  };

  return {
    describe: (seed) => scopeFor(seed).description,

    followsRedirect(page, to, seed) {
      if (page.role === "seed") return true;
      if (rulesOut(to, false)) return false;
      if (page.role !== "page" || page.wraps) return isHome(to, seed) || !isAdvertiser(to.hostname);
      // A redirect to a sign-in page must be seen, to be reported.
      return scopeFor(seed).covers(to, true) || namesImage(to.href) || /log-?in|sign-?in|auth/i.test(to.pathname);
    },

    plan(page, read, seed) {
      const here = new URL(read.url);
      const from = roleOf(page, here, seed);
      const isFollowed = ({ url }: Link): boolean =>
        from !== "album" && from !== "offer" && from !== "embed" && scopeFor(seed).covers(new URL(url), false);
      const originals = read.findings.links.filter(
        (link) => promisesOriginal(link) && !isFollowed(link) && !rulesOut(new URL(link.url), false),
      );
      const all = [...read.findings.pictures, ...originals.map(asPicture)];
      // Outside the scope, thumbnails of pages like this one are "related" ones, and no part of it.
      const isRelated = ({ link }: Picture): boolean =>
        from === "album" && link !== undefined && (shapeOf(link) === shapeOf(read.url) || link === page.referrer);
      const isListed = ({ link }: Picture): boolean =>
        from !== "list" || link === undefined || scopeFor(seed).covers(new URL(link), false);
      const pictures = from === "offer" ? [] : all.filter((picture) => !isRelated(picture) && isListed(picture));
      const related = new Set(all.filter(isRelated).map(({ link }) => link));

      const links = read.findings.links.flatMap((link): NewPage | [] => {
        const url = new URL(link.url);
        if (related.has(link.url) && !(link.pages && continues(here, url))) return [];
        const role = roleFor(link, url, from, read, seed);
        if (role === undefined) return [];
        const depth = page.depth + (link.kind === "frame" || link.kind === "redirect" ? 0 : 1);
        const hasRole = role in RANKS;
        const leftOut = hasRole
          ? (rulesOut(url, role === "page" && link.kind !== "frame") ??
            (depth > (settings.depth ?? Infinity) ? "too-deep" : undefined))
          : (role as Reason);
        const routed = read.way === "lean" || read.way === "reference";
        return {
          url: link.url,
          depth,
          role: hasRole ? role : "page",
          rank: hasRole ? RANKS[role as Role] : 0,
          wraps: link.wrapsImage,
          routed,
          leftOut,
        };
      });
      const offers = offersOf(from === "offer" ? all : all.filter(isRelated));
      return { links, pictures: page.wraps ? adoptIfDetail(pictures) : pictures, offers };
    },
  };
}

/** Two ports of one host are two sites. */
function isOneSite(a: URL, b: URL): boolean {
  return a.port === b.port && siteOf(a) === siteOf(b);
}

/** Equal for pages of one kind, such as /photo/12 and /photo/sunset. */
function shapeOf(url: string): string {
  const [path = "", query = ""] = url.split("?", 2);
  if (query) return `${path}?${query.replace(/=[^&]*/g, "")}`;
  return path
    .replace(/[^/]*\/?$/, (name) => (/\d/.test(name) && name.includes(".") ? name.replace(/\d+/g, "") : ""))
    .replace(/\d+/g, "");
}
