import type { Findings, Picture } from "./types.ts";

/** Gives each picture the licence, credit and date of its page, where it states none of its own. */
export function withProvenance(pictures: readonly Picture[], meta: Findings["meta"]): Picture[] {
  const stated = (...names: string[]): string | undefined => names.map((name) => meta[name]?.[0]).find(Boolean);
  const licence = stated("licence", "license", "dcterms.license", "dc.rights");
  const credit = stated("credit", "copyright", "author", "dc.creator");
  const date = isoDate(stated("article:published_time", "datepublished", "dc.date", "dcterms.created", "date"));
  return pictures.map((picture) => ({
    ...picture,
    licence: picture.licence ?? licence,
    credit: picture.credit ?? credit,
    date: isoDate(picture.date) ?? date,
  }));
}

/** Only the unambiguous form: 03/04/2024 could be either day. */
function isoDate(text: string | undefined): string | undefined {
  const date = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?/
    .exec(text?.trim() ?? "")?.[0]
    .replace(" ", "T");
  return date !== undefined && !Number.isNaN(Date.parse(date)) ? date : undefined;
}
