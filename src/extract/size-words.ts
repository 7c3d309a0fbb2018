const WORDS_BY_SIDE: readonly (readonly [side: number, words: string])[] = [
  [20, "lqip blur blurred blurhash placeholder"],
  [64, "icon micro tiny xxs"],
  [100, "mini xs xsmall square sq"],
  [150, "thumb thumbs thumbnail thumbnails thm th tn t"],
  [320, "small sm sml s low lowres lores"],
  [480, "preview previews"],
  [800, "medium med mid md m normal regular"],
  [1600, "large big lg l"],
  [2400, "xl xlarge xxl xxlarge larger huge hd high hires highres retina zoom"],
  [4000, "full fullsize fullres max largest"],
  [6000, "original originals orig o raw master"],
];

/** Words that name a size, each with the long side that it usually stands for. */
export const SIZE_WORDS: ReadonlyMap<string, number> = new Map(
  WORDS_BY_SIDE.flatMap(([side, words]) => words.split(" ").map((word) => [word, side] as const)),
);

/** Query parameters that ask for a size in pixels or by name. */
export const SIZE_PARAMETER =
  /^(?:w|h|width|height|(?:max|m)[-_]?(?:w|h|width|height)|wid|hei|imwidth|size|sz|resize)$/i;

/** Query parameters that say how to scale or encode a picture, and not which picture. */
export const RENDERING_PARAMETER = /^(?:q|quality|qlt|dpr|fit|crop|fm|format|auto|strip|zoom|blur|thumb|thumbnail)$/i;

/** Found in a query that the server checks against the rest of the URL. A short number in `s` is a size. */
export const SIGNATURE = /(?:^|&)(?:s=(?!\d{1,4}(?:&|$))|(?:sig|(?:x-amz-|x-goog-)?signature|token|hmac|hdnts)=)/i;
