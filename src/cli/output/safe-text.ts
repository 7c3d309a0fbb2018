/** Controls, line breaks, and the marks that reverse the direction of text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const CREDENTIALS = /(:\/\/)[^\s/?#]*@/g;
const SECRET_HEADER = /^[^:]*(?:auth|cookie|token|key|secret|session|pass)[^:]*: (.*)/i;
/** Hiding anything shorter would blot out ordinary words. */
const SHORTEST_SECRET = 8;

const secrets = new Set<string>();

/** A site may echo a header in a link or an error, so its value is hidden wherever it turns up. */
export function hideHeaderValues(headers: readonly string[]): void {
  for (const header of headers) {
    const value = SECRET_HEADER.exec(header)?.[1] ?? "";
    for (const part of [value, ...value.split(/;\s*/).map((pair) => pair.replace(/^[\w-]+[ =]/, ""))]) {
      if (part.length >= SHORTEST_SECRET) secrets.add(part).add(encodeURIComponent(part));
    }
  }
}

export function withoutSecrets(text: string): string {
  let rest = text.replaceAll(CREDENTIALS, "$1");
  for (const secret of secrets) rest = rest.replaceAll(secret, "[hidden]");
  return rest;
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
