import type { ListedSize, ListingEntry } from "./types.ts";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIME = String.raw`[ T](?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?(?: ?(?<half>[AP]M)\b)?`;
const DATES = [
  // Apache 2.4 and lighttpd
  String.raw`(?<year>\d{4})-(?<month>\d\d|[a-z]{3})-(?<day>\d\d)`,
  // nginx and Apache 2.2
  String.raw`(?<day>\d\d?)[- ](?<month>[a-z]{3,9})[- ](?<year>\d{4})`,
  // IIS, short and long
  String.raw`(?<month>\d\d?)/(?<day>\d\d?)/(?<year>\d{4})`,
  String.raw`(?<month>[a-z]{3,9}) (?<day>\d\d?), (?<year>\d{4})`,
].map((date) => new RegExp(String.raw`\b${date}${TIME}`, "i"));
const SIZE = /^ ?(\d{1,16})(?:\.(\d{1,3}))?(?: ?([KMGTP])(i?B)?| ?B| bytes)?(?= |$)/i;

/** The date in a row's text, and the size, which servers put straight after it. */
export function readColumns(row: string): Pick<ListingEntry, "size" | "modified"> {
  const text = row.replace(/\s+/g, " ");
  for (const pattern of DATES) {
    const match = pattern.exec(text);
    if (match) return { modified: timeOf(match.groups!), size: sizeOf(text.slice(match.index + match[0].length)) };
  }
  return {};
}

function timeOf({ year, month = "", day, hour, minute, second, half }: Record<string, string | undefined>) {
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  if (monthIndex < 0 || monthIndex > 11) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return Date.UTC(Number(year), monthIndex, Number(day), hours, Number(minute), Number(second ?? 0));
}

function sizeOf(text: string): ListedSize | undefined {
  const [, whole, fraction = "", prefix, suffix] = SIZE.exec(text) ?? [];
  if (!whole) return undefined;
  if (!prefix) return { bytes: Number(whole), margin: 0 };
  const power = "KMGTP".indexOf(prefix.toUpperCase()) + 1;
  const amount = Number(`${whole}.${fraction}`);
  const unit = 1024 ** power;
  // Some servers round and some cut off, and "MB" may mean either kind of megabyte.
  const doubt = suffix?.length === 1 ? amount * (unit - 1000 ** power) : 0;
  return { bytes: Math.round(amount * unit), margin: Math.ceil(unit / 10 ** fraction.length + doubt) };
}

export function exactSize(value: unknown): ListedSize | undefined {
  const bytes = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  return typeof bytes === "number" && Number.isSafeInteger(bytes) && bytes >= 0 ? { bytes, margin: 0 } : undefined;
}

export function zonedTime(value: unknown): number | undefined {
  const time = typeof value === "string" ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
