import type { NewPicture } from "../collection/types.ts";
import type { Link, Picture } from "../extract/types.ts";
import type { ReadPage } from "../pages/types.ts";
import type { Reason } from "../reasons.ts";
import { compilePatterns } from "../settings/patterns.ts";
import type { Parts } from "./gallery-parts.ts";
import type { Choice, Choose, StrategyContext } from "./types.ts";

type FirstPage = {
  readonly read: ReadPage;
  readonly parts: Parts;
  /** What the search takes if the user says nothing. */
  readonly links: readonly Link[];
  readonly pictures: readonly NewPicture[];
  readonly embedded: (pictures: readonly Picture[]) => NewPicture[];
};

type Selected = { leads: { link: Link; leftOut: Reason | undefined }[]; pictures: NewPicture[] };

const urlOf = ({ sets }: Picture): string => sets.at(-1)![0]!.url;

/** A page is read again when a shortcut proves wrong, which is no reason to ask about it again. */
export function askingOnce(choose: Choose): Choose {
  const answers = new Map<string, ReturnType<Choose>>();
  return (choices, page) => answers.getOrInsertComputed(page.href, () => choose(choices, page));
}

/** Applies the user's patterns, then the user's ticks, to the links and images of a search's first page. */
export async function selectFrom(first: FirstPage, { settings, choose, rulesOut }: StrategyContext): Promise<Selected> {
  const { read, parts } = first;
  const isIncluded = settings.include.length > 0 ? compilePatterns(settings.include) : undefined;
  const usualLinks = new Set(first.links);
  const usualPictures = new Set(first.pictures.map(urlOf));
  const links = read.findings.links.filter((link) => usualLinks.has(link) || link.kind === "anchor");
  const known = [...first.pictures, ...parts.direct, ...first.embedded(parts.shown)];
  const pictures = [...Map.groupBy(known, urlOf).values()].map((same) => same[0]!);
  const direct = new Set(parts.direct.map(urlOf));

  const choices = new Map<Link | NewPicture, Choice>();
  for (const link of links) {
    const { url, text } = link;
    const ticked = (isIncluded?.(url) ?? usualLinks.has(link)) && !rulesOut(new URL(url), false);
    const alt = text || parts.wrapped.find((each) => each.link === link)?.thumbnail?.alt;
    choices.set(link, { kind: "link", url, text: alt ?? "", ticked });
  }
  for (const picture of pictures) {
    const url = urlOf(picture);
    // A pattern for a gallery's address often fits its thumbnail's too.
    const isThumbnail = picture.link !== undefined && !usualPictures.has(url) && !direct.has(url);
    const ticked = isIncluded ? isIncluded(url) && !isThumbnail : usualPictures.has(url);
    choices.set(picture, { kind: "image", url, text: picture.alt ?? "", ticked });
  }

  const offered = [...choices.values()];
  const chosen = choose ? await choose(offered, new URL(read.url)) : offered.filter(({ ticked }) => ticked);
  const taken = new Set(chosen.map(({ kind, url }) => `${kind} ${url}`));
  const reasonFor = (link: Link): Reason =>
    choices.get(link)!.ticked ? "not-selected" : (rulesOut(new URL(link.url), true) ?? "not-selected");
  return {
    leads: links
      .filter((link) => usualLinks.has(link) || taken.has(`link ${link.url}`))
      .map((link) => ({ link, leftOut: taken.has(`link ${link.url}`) ? undefined : reasonFor(link) })),
    pictures: pictures
      .filter((picture) => taken.has(`image ${urlOf(picture)}`))
      // One that the user has ticked by hand is wanted, whatever it looks like.
      .map((each) =>
        choices.get(each)!.ticked ? each : { ...each, minBytes: 0, furniture: undefined, link: undefined },
      ),
  };
}
