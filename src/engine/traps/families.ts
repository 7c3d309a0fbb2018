/** Pages of one origin whose URLs are made in one way, and how many of them in a row may yield nothing. */
export type Family = { readonly key: string; readonly looksLike: string; readonly patience: number };

const SUSPECT_PATIENCE = 300;
/** An archive's numbered pages can go a long way without a picture. */
const PLAIN_PATIENCE = 2000;
const DEEP_PATH = 4;

const SESSION_NAME = /[?&;/(](?:\w*sess\w*|\w?sid|s|\w*token)[=(/][\w-]{6}/i;
const TOKEN = /(?:^|[^a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}/i;
const DATE = /(?<!\d)(?:\d{4}[-/]\d\d?(?!\d)|(?:19|2\d)\d\d[01]\d(?:[0-3]\d)?(?!\d))/;
const CALENDAR_WORD = /(?<![a-z])(?:[ck]alend\w+|i?cal|agenda|events?|date|day|week|month|year)(?![a-z])/i;

export function familyOf(url: string): Family {
  const { origin, pathname, search, hash } = new URL(url);
  const address = pathname + search + hash;
  const segments = pathname.split("/").filter(Boolean);
  const names = segments.filter((segment) => !/^\d+$/.test(segment));
  const section = `${origin}/${segments[0]?.replace(/\d+/g, "") ?? ""}`;
  const suspect = (place: string, looksLike: string): Family => ({
    key: `${place} ${looksLike}`,
    looksLike,
    patience: SUSPECT_PATIENCE,
  });

  if (new Set(names).size < names.length) return suspect(origin, "a path that repeats itself");
  if (SESSION_NAME.test(address) || TOKEN.test(address)) return suspect(origin, "session ids");
  if (DATE.test(address) || CALENDAR_WORD.test(address)) return suspect(section, "a calendar");
  if (/[&,|]|%2C|%7C/i.test(search) || segments.length >= DEEP_PATH) return suspect(section, "combined filters");
  return { key: section, looksLike: "pages without end", patience: PLAIN_PATIENCE };
}
