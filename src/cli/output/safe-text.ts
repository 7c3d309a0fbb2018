import { Secrets } from "../../settings/secrets.ts";

/** Controls, line breaks, and the marks that reverse the direction of text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const secrets = new Secrets();

export function hideHeaderValues(headers: readonly string[]): void {
  secrets.addHeaders(headers);
}

export function withoutSecrets(text: string): string {
  return secrets.hideIn(text);
}

/** One line that is safe to show, whatever a page put in it. */
export function safe(text: string): string {
  return escapeUnsafe(withoutSecrets(text));
}

/** JSON leaves C1 controls as they are, and terminals obey them. Escaped, they still parse to the same text. */
export function jsonLine(value: unknown, mapText?: (text: string) => string): string {
  const replacer = mapText && ((_key: string, each: unknown) => (typeof each === "string" ? mapText(each) : each));
  return escapeUnsafe(JSON.stringify(value, replacer));
}

export function escapeUnsafe(text: string): string {
  return text.replaceAll(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
