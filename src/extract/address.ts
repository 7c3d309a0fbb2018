/** An http or https URL cut into its parts, each exactly as written. `query` has no `?`. */
export type Address = { readonly origin: string; readonly host: string; readonly path: string; readonly query: string };

/** Nobody's size convention is longer, and the bound keeps every pattern that reads an address cheap. */
const LONGEST = 2048;
const PARTS = /^(https?:\/\/([^/?#]+))(\/[^?#]*)?(?:\?([^#]*))?/i;

/** Not `new URL`, which costs more and re-encodes: a server may know a picture only by its exact spelling. */
export function splitAddress(url: string): Address | undefined {
  const parts = url.length > LONGEST ? null : PARTS.exec(url);
  if (!parts) return undefined;
  const [, origin = "", host = "", path = "/", query = ""] = parts;
  return { origin, host, path, query };
}

export function joinAddress(origin: string, path: string, query: string): string {
  return query === "" ? origin + path : `${origin}${path}?${query}`;
}

export function splitParameter(parameter: string): [name: string, value: string] {
  const at = parameter.indexOf("=");
  return at < 0 ? [parameter, ""] : [parameter.slice(0, at), parameter.slice(at + 1)];
}
