export function decodeDataUrl(url: string): Buffer {
  const comma = url.indexOf(",");
  const text = Buffer.from(url.slice(comma + 1))
    .toString("latin1")
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(text, /;\s*base64$/i.test(url.slice(0, comma)) ? "base64" : "latin1");
}
