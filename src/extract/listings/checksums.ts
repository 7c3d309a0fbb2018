import { childUrl, comparablePath, folderOf } from "./addresses.ts";

export type Checksum = { readonly algorithm: (typeof ALGORITHMS)[number]; readonly hex: string };

/** Weakest first. */
const ALGORITHMS = ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"] as const;
const HEX_LENGTHS = [32, 40, 56, 64, 96, 128];
const LIST = /(?:^|[._-])(?:(?:md5|sha\d{0,3})sums?|checksums?)(?:\.txt)?$/i;
const BESIDE_ITS_FILE = /\.(?:md5|sha(?:1|224|256|384|512))(?:sum)?(?:\.txt)?$/i;
/** These have digests as long as SHA-2's. */
const OTHER_ALGORITHM = /sha3(?!84)|blake|b[23]sum/i;
const GNU_LINE = /^(?<escaped>\\)?(?<hex>[\da-f]{32,128})(?:[ \t][ *]?(?<name>.*))?$/is;
const BSD_LINE = /^(?<escaped>\\)?(?:MD5|SHA(?:2?-)?\d{1,3}) ?\((?<name>.+)\) ?= (?<hex>[\da-f]{32,128})$/is;

export function isChecksumFile(url: URL): boolean {
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  return (LIST.test(name) || BESIDE_ITS_FILE.test(name)) && !OTHER_ALGORITHM.test(name);
}

/** The strongest checksum of each file, by `checksumKey`. Other lines, such as a signature's, are passed over. */
export function readChecksums(url: URL, text: string): Map<string, Checksum> {
  const folder = folderOf(url);
  const own = BESIDE_ITS_FILE.test(url.pathname) ? url.origin + url.pathname.replace(BESIDE_ITS_FILE, "") : undefined;
  const checksums = new Map<string, Checksum>();
  for (const line of text.trimStart().split(/\r?\n/)) {
    const { escaped, hex = "", name = "" } = (GNU_LINE.exec(line) ?? BSD_LINE.exec(line))?.groups ?? {};
    const algorithm = ALGORITHMS[HEX_LENGTHS.indexOf(hex.length)];
    const path = (escaped ? unescapeName(name) : name).replace(/^\.\//, "");
    const file = path === "" || path === "-" ? own : childUrl(folder, path);
    if (!algorithm || !file) continue;
    const key = checksumKey(file);
    if (hex.length > (checksums.get(key)?.hex.length ?? 0)) checksums.set(key, { algorithm, hex: hex.toLowerCase() });
  }
  return checksums;
}

/** The same however a listing escapes the file's name. */
export function checksumKey(fileUrl: string): string {
  const { origin, pathname } = new URL(fileUrl);
  return origin + comparablePath(pathname);
}

function unescapeName(name: string): string {
  return name.replace(/\\([\\nr])/g, (_, letter: string) => ({ n: "\n", r: "\r" })[letter] ?? letter);
}
