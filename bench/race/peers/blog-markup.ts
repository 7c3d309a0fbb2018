import type { CheerioCrawlingContext } from "@crawlee/cheerio";

export const GALLERY = "[data-gallery]";
export const GALLERY_LINK = `${GALLERY} a`;

/** What someone who has read the blog's markup would take: no thumbnails, and no link that leads nowhere new. */
export function readBlogPage($: CheerioCrawlingContext["$"], base: string): { pictures: string[]; pages: string[] } {
  const values = (selector: string, attribute: string): string[] =>
    $(selector)
      .toArray()
      .map((element) => $(element).attr(attribute) ?? "");
  const absolute = (url: string): string => new URL(url, base).href;
  // The blog lists its widest candidate last.
  const widest = values(".post img[srcset]", "srcset").map((srcset) => srcset.split(" ").at(-2) ?? "");
  return {
    pictures: [...widest, ...values(GALLERY_LINK, "href")].map(absolute),
    pages: values(".pagination a, .teaser h2 a", "href").map(absolute),
  };
}
