import type { NewPage, NewPicture } from "../collection/types.ts";
import type { Findings } from "../extract/types.ts";
import type { Plan } from "../strategies/types.ts";
import type { Inputs } from "./inputs.ts";

/** Gives a plan's links and pictures their weights, and leaves out those of weight 0. */
export function weigh(plan: Plan, { title, links, pictures }: Findings, { weights, bars }: Inputs): Plan {
  const texts = new Map(weights.isEmpty ? [] : links.map(({ url, text }) => [url, text]));
  const thumbnails = new Map(weights.isEmpty ? [] : pictures.map((picture) => [picture.link, picture]));

  const weighLink = (link: NewPage): NewPage => {
    if (link.leftOut) return link;
    const thumbnail = thumbnails.get(link.url);
    const weight = weights.of({
      url: [link.url],
      text: [texts.get(link.url)],
      alt: [thumbnail?.alt],
      title: [title, thumbnail?.title],
    });
    return weight === 0 ? { ...link, leftOut: "zero-weight" } : { ...link, weight };
  };

  const weighPicture = (picture: NewPicture): NewPicture => {
    // The last set is what a thumbnail links to, and so the likeliest to be saved.
    const urls = picture.sets.toReversed().flatMap((set) => set.map(({ url }) => url));
    const best = urls.find((url) => !bars(url));
    if (best === undefined) return { ...picture, leftOut: bars(urls[0]!) };
    const weight = weights.of({
      url: best.startsWith("http") ? [best] : [],
      text: [picture.caption],
      alt: [picture.alt],
      title: [title, picture.title],
    });
    const leftOut = { reason: "zero-weight", detail: "its alt text, title or caption has the weight 0" } as const;
    return weight === 0 ? { ...picture, leftOut } : { ...picture, weight };
  };

  return {
    ...plan,
    links: weights.isEmpty ? plan.links : plan.links.map(weighLink),
    pictures: plan.pictures.map(weighPicture),
  };
}
