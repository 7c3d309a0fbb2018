import { captionOf } from "../text.ts";
import type { Outgoing } from "../types.ts";

/** Text is never null: loaders guess each column's type from its first rows, and fail when null turns into text. */
export function datasetRow(picture: Outgoing) {
  const { url, page, alt, title, licence, credit, date, width, height, sha256 } = picture;
  return {
    caption: captionOf(picture),
    url,
    page: page ?? "",
    alt: alt ?? "",
    title: title ?? "",
    licence: licence ?? "",
    credit: credit ?? "",
    date: date ?? "",
    width,
    height,
    sha256,
  };
}
