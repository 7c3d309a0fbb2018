import type { Settings } from "./types.ts";

const CREDENTIALS = /(:\/\/)[^\s/?#]*@/g;
const SECRET_HEADER = /^[^:]*(?:auth|cookie|token|key|secret|session|pass)[^:]*: (.*)/i;
/** Hiding anything shorter would blot out ordinary words. */
const SHORTEST_SECRET = 8;

export function headersIn({ header = [], hosts = {} }: Partial<Pick<Settings, "header" | "hosts">>): string[] {
  return [...header, ...Object.values(hosts).flatMap((host) => host.header ?? [])];
}

/** A site may echo a header in a link or an error, so its value is hidden wherever it turns up. */
export class Secrets {
  readonly #values = new Set<string>();

  addHeaders(headers: readonly string[]): this {
    for (const header of headers) {
      const value = SECRET_HEADER.exec(header)?.[1] ?? "";
      for (const part of [value, ...value.split(/;\s*/).map((pair) => pair.replace(/^[\w-]+[ =]/, ""))]) {
        if (part.length >= SHORTEST_SECRET) this.#values.add(part).add(encodeURIComponent(part));
      }
    }
    return this;
  }

  hideIn(text: string): string {
    let rest = text.includes("@") ? text.replaceAll(CREDENTIALS, "$1") : text;
    for (const secret of this.#values) rest = rest.replaceAll(secret, "[hidden]");
    return rest;
  }

  /** A `path` is left as it is, since it has to lead to its file. */
  hideInFields<Row extends object>(row: Row): Row {
    const hidden: Record<string, unknown> = {};
    for (const name in row) {
      const value = row[name];
      hidden[name] = name === "path" ? value : this.#hideInValue(value);
    }
    return hidden as Row;
  }

  #hideInValue(value: unknown): unknown {
    if (typeof value === "string") return this.hideIn(value);
    if (typeof value !== "object" || value === null) return value;
    return Array.isArray(value) ? value.map((each) => this.#hideInValue(each)) : this.hideInFields(value);
  }
}
