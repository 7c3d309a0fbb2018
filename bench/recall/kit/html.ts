type Value = string | number | false | undefined | readonly Value[];

function print(value: Value): string {
  if (Array.isArray(value)) return value.map(print).join("\n");
  return value === false || value === undefined ? "" : String(value);
}

/** A template that joins arrays and drops `false`. It escapes nothing: the sites have no outside input. */
export function html(strings: TemplateStringsArray, ...values: Value[]): string {
  return String.raw({ raw: strings }, ...values.map(print));
}

/** JSON for a double-quoted attribute. Prettier rewrites single quotes in templates, so those are no way out. */
export function jsonAttribute(value: unknown): string {
  return JSON.stringify(value).replaceAll("&", "&amp;").replaceAll('"', "&quot;");
}

/** Third-party themes link to their makers. A crawler under test must find no way off loopback. */
export function withoutOutsideLinks(markup: string): string {
  return markup.replaceAll(/\bhref=(["'])(?:https?:)?\/\/(?!127\.0\.0\.1|localhost)[^"']*\1/g, 'href="#"');
}

export function inGroupsOf<T>(size: number, items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}
