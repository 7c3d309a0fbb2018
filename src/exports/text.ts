import type { Description } from "../collection/records.ts";

/** Controls, marks that reverse the direction of text, and the two code points that XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\uFFFE\uFFFF]+/gu;

export function oneLine(text: string): string {
  return text.toWellFormed().replaceAll(UNPRINTABLE, " ").trim();
}

/** For the text and the quoted attributes of HTML and XML. */
export function escapeMarkup(text: string): string {
  return oneLine(text).replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The fullest words that the page has for a picture. */
export function captionOf({ caption, alt, title }: Description): string {
  return caption || alt || title || "";
}

export function isWebUrl(url: string | null): url is string {
  return url !== null && /^https?:\/\//.test(url);
}

export function padded(number: number, digits: number): string {
  return String(number).padStart(digits, "0");
}
