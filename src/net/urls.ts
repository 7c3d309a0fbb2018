export function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}

/** `host:port`, with the port even where the scheme implies it. */
export function socketOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

export function portOf(url: URL): number {
  if (url.port) return Number(url.port);
  return url.protocol === "https:" || url.protocol === "wss:" ? 443 : 80;
}

/** The path and query as written. `pathname + search` would lose the `?` of an empty query. */
export function pathAndQuery({ href, protocol }: URL): string {
  const fragment = href.indexOf("#");
  return href.slice(href.indexOf("/", protocol.length + 2), fragment < 0 ? undefined : fragment);
}

export function withoutCredentials(url: URL): URL {
  if (!url.username && !url.password) return url;
  const bare = new URL(url);
  bare.username = "";
  bare.password = "";
  return bare;
}
