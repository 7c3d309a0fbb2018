// What one text may make us hold. A page of 50 MB can name millions of pictures, and each takes kilobytes of memory.
export const MAX_ELEMENTS = 1_000_000;
export const MAX_ATTRIBUTES = 10_000;
export const MAX_LINKS = 250_000;
/** Places that show or name a picture. */
export const MAX_SIGHTINGS = 250_000;
/** The candidates of one `srcset`, or the images of one sheet. */
export const MAX_LISTED = 250_000;
/** The objects, arrays and values of one script. */
export const MAX_LITERALS = 3_000_000;
