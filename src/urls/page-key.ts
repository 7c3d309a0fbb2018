const TRACKING = /^(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid|sessionid|replytocom)$/i;

/** The URL less a fragment that only names a place in the page. */
export function withoutAnchor(url: string): string {
  return url.replace(/#(?![/!].).*$/s, "");
}

/** Equal for URLs of one page. It serves to compare them, and is never requested. */
export function pageKey(url: string): string {
  const { origin, pathname, search, hash } = new URL(withoutAnchor(url));
  const query = search
    .slice(1)
    .split("&")
    .filter((pair) => pair !== "" && !TRACKING.test(pair.split("=", 1)[0]!))
    .toSorted()
    .join("&");
  const key = origin + pathname.replace(/;jsessionid=[^/]*/i, "") + (query && `?${query}`) + hash;
  return key.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}
