import type { Refusal } from "../reasons.ts";
import { expected, type Kind } from "./kind.ts";

/** Each end is a year, a month or a day, and lies inside the period. */
export type Period = { readonly since?: string; readonly until?: string };

export const UNDATED: Refusal = { reason: "wrong-date", detail: "neither it nor its page states a date" };

export const date: Kind<string | number | Date, string> = {
  placeholder: "date",
  parse(value) {
    const given = value instanceof Date ? value.toJSON()?.slice(0, 10) : value;
    const text = typeof given === "number" ? String(given) : typeof given === "string" ? given.trim() : "";
    // Date reads 30 February as a day in March, so it has to spell the text back.
    if (/^\d{4}(-\d\d){0,2}$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
    throw expected("a date such as 2024, 2024-03 or 2024-03-31", value);
  },
};

export function hasPeriod({ since, until }: Period): boolean {
  return since !== undefined || until !== undefined;
}

/** Goes by the day as the page wrote it, whatever its time zone. A picture with no date is in no period. */
export function judgeDate(stated: string | null | undefined, period: Period): Refusal | undefined {
  if (!hasPeriod(period)) return undefined;
  if (!stated) return UNDATED;
  const { since, until } = period;
  const day = stated.slice(0, 10);
  if (since && day < since) return { reason: "wrong-date", detail: `dated ${day}, and the earliest is ${since}` };
  if (until && isAfter(day, until)) return { reason: "wrong-date", detail: `dated ${day}, and the latest is ${until}` };
  return undefined;
}

export function isAfter(day: string, until: string): boolean {
  return day.slice(0, until.length) > until;
}
