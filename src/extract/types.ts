/** One element, from parsed HTML or from the live DOM. `parent` is the index of an earlier record, or -1. */
export type ElementRecord = {
  readonly tag: string;
  readonly attrs: Readonly<Record<string, string>>;
  readonly parent: number;
  /** All the text of a script, style or noscript; the start of the text of a link, caption or title. */
  text?: string;
};

/** Text that a page loaded. */
export type Source = { readonly kind: "style" | "script" | "data"; readonly url: string; readonly text: string };

export type Candidate = {
  readonly url: string;
  /** Held back unless the other candidates of its rendition set fail: the page says that it is smaller. */
  readonly spare: boolean;
  /** The page displays it. */
  readonly shown: boolean;
  /** The page links to it. */
  readonly linked?: boolean;
};

/** URLs that the page declares to be one picture, best first. */
export type Renditions = readonly Candidate[];

/** Signs of a logo, icon and the like. They count for a file of up to `maxArea` pixels, or else of a banner's size. */
export type Furniture = { readonly what: string; readonly maxArea: number; readonly ifBanner?: boolean };

export type Picture = {
  /** More than one where the page only suggests that they are the same picture, so that pixels must decide. */
  readonly sets: readonly Renditions[];
  /** The page that it links to. */
  readonly link?: string;
  /** A click on it opens a larger picture in the same page. */
  readonly opens?: boolean;
  /** The page names it as its own picture, as with Open Graph. */
  readonly main?: boolean;
  /** Read from code that may never use it, so that a dead URL is no news. */
  readonly doubtful?: boolean;
  readonly furniture?: Furniture;
  readonly alt?: string;
  readonly title?: string;
  readonly caption?: string;
  readonly licence?: string;
  readonly credit?: string;
  /** ISO 8601. */
  readonly date?: string;
  readonly referrerPolicy?: string;
};

export type Link = {
  readonly url: string;
  /** A `route` was reached by a click, and the server may not know it. */
  readonly kind: "anchor" | "route" | "frame" | "feed" | "redirect";
  readonly text: string;
  readonly wrapsImage: boolean;
  /** Marked or worded as the next, the previous or a numbered page. */
  readonly pages: boolean;
  readonly advert: boolean;
};

export type Findings = {
  readonly title: string;
  readonly links: readonly Link[];
  readonly pictures: readonly Picture[];
  /** The content of each named meta tag, by its name in lower case. */
  readonly meta: Readonly<Record<string, readonly string[]>>;
  /** Set when the page looks like a wall in front of the content. */
  readonly wall?: "a sign-in form" | "a bot challenge";
  /** The limit that the page went beyond, so that the rest of it was left out. */
  readonly cutShort?: string;
};

/** Where a URL stood, from the least to the most likely to be the full picture. */
export const ROLE = { src: 0, srcset: 1, attribute: 2, link: 3 } as const;

export type Mention = {
  readonly url: string;
  readonly role: (typeof ROLE)[keyof typeof ROLE];
  /** A guess at its long side. */
  readonly size?: number;
  /** `size` comes from a width that the page states. */
  readonly stated?: boolean;
  /** In pixels, where the page states the height too. */
  readonly area?: number;
  readonly shown?: boolean;
};

/** One place in a page that speaks of a picture. */
export type Sighting = Omit<Picture, "sets" | "opens"> & {
  readonly same: readonly Mention[];
  readonly maybe: readonly Mention[];
  /** The record that it came from. */
  readonly element?: number;
};
