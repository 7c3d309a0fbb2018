const ESCAPE_OR_RESERVED = /%([\da-f]{2})|[^\w.~/-]/gi;

/** One spelling for all the ways to escape a path, for comparing only. */
export function comparablePath(pathname: string): string {
  return pathname.replace(ESCAPE_OR_RESERVED, (match, hex?: string) => {
    const code = hex ? Number.parseInt(hex, 16) : match.charCodeAt(0);
    const character = String.fromCharCode(code);
    return /[\w.~-]/.test(character) ? character : `%${code.toString(16).padStart(2, "0")}`;
  });
}

export function folderOf(page: URL): URL {
  return new URL(".", page);
}

/** The address of a literal path in `folder`. A URL cannot name a part that is "." or "..". */
export function childUrl(folder: URL, path: string): string | undefined {
  const parts = path.toWellFormed().split("/");
  if (path === "" || parts.some((part) => part === "." || part === "..")) return undefined;
  return folder.href + parts.map(encodeURIComponent).join("/");
}
