import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { closeSync, futimesSync, lstatSync, mkdirSync, openSync, realpathSync, unlinkSync } from "node:fs";
import { sep } from "node:path";
import { LRUCache } from "lru-cache";

/** A Buffer only for a name that is not UTF-8. Every function of `node:fs` takes both. */
export type DiskPath = string | Buffer;

export const DATA_FOLDER = "data";

// Names here are strings of bytes, one in each character.
const MAX_NAME_BYTES = 255;
const MARKER = ".download";
/** Tells a marker from a server's own empty file of that name. */
const MARKER_TIME_MS = 946_684_798_000;
/** A name that ends like an altered one is altered too, so the two kinds never meet. */
const ALTERED = /~[\da-f]{20}(\.\w{1,10})?$/i;
const NOT_ON_WINDOWS =
  /[\x00-\x1f<>:"\\|?*]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)(\d|\xc2[\xb2\xb3\xb9])) *(\.|$)/i;

/** Where each URL's file goes: `<data>/<host>/<path>`. A name is altered only when the disk cannot hold it. */
export class MirrorPaths {
  readonly #data: string;
  readonly #platform: NodeJS.Platform;
  readonly #folders = new LRUCache<string, string>({ max: 4096 });
  /** Each folder that was made, by its parent and its wanted name. Without it, a deep tree takes cubic time. */
  readonly #made = new LRUCache<string, string>({ max: 4096 });

  constructor(dataDir: string, platform = process.platform) {
    mkdirSync(dataDir, { recursive: true });
    this.#data = Buffer.from(realpathSync.native(dataDir)).toString("latin1");
    this.#platform = platform;
  }

  /** Makes the folders above the file. Ask just before writing, as the answer depends on what is in the way. */
  fileOf(url: URL): DiskPath {
    const folder = this.#folderAbove(url);
    const name = decode(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
    if (name !== "" && url.search === "") return onDisk(this.#entry(folder, name, "file"));
    return onDisk(folder + sep + altered(name || "index.html", `${name}/${url.search}`));
  }

  /** Makes the folder of a directory's URL, or the one that a file's URL is in. */
  folderOf(url: URL): DiskPath {
    return onDisk(this.#folderAbove(url));
  }

  /** Leaves an empty `<name>.download`, unless something has that name. */
  mark(url: URL): void {
    const path = this.#markerOf(url);
    if (lstatSync(path, { throwIfNoEntry: false })) return;
    const file = openSync(path, "wx");
    futimesSync(file, new Date(MARKER_TIME_MS), new Date(MARKER_TIME_MS));
    closeSync(file);
  }

  unmark(url: URL): void {
    const path = this.#markerOf(url);
    if (isMarker(path)) unlinkSync(path);
  }

  #markerOf(url: URL): DiskPath {
    const name = decode(url.pathname.slice(url.pathname.lastIndexOf("/") + 1)) + url.search;
    return onDisk(this.#folderAbove(url) + sep + (this.#fits(name + MARKER) ? name : altered(name, name)) + MARKER);
  }

  #folderAbove(url: URL): string {
    const host = this.#platform === "win32" ? url.host.replaceAll(":", "+") : url.host;
    const path = url.pathname.slice(0, url.pathname.lastIndexOf("/"));
    const known = this.#folders.get(host + path);
    if (known) return known;
    const names = [host, ...path.split("/").slice(1).map(decode)];
    // Leaves room for one more folder and a file below the system's longest path.
    const deepest = (this.#platform === "darwin" ? 1024 : 4096) - 2 * (MAX_NAME_BYTES + 2);
    let folder = this.#data;
    for (const [index, name] of names.entries()) {
      const tooDeep = folder.length + Math.min(MAX_NAME_BYTES, name.length + 32) > deepest;
      if (tooDeep) {
        folder += sep + altered("deeper", JSON.stringify(names.slice(index)));
        mkdirSync(onDisk(folder), { recursive: true });
        break;
      }
      folder = this.#made.get(`${folder}\0${name}`) ?? this.#makeFolder(folder, name);
    }
    this.#folders.set(host + path, folder);
    return folder;
  }

  #makeFolder(parent: string, name: string): string {
    const folder = this.#entry(parent, name, "folder");
    mkdirSync(onDisk(folder), { recursive: true });
    this.#made.set(`${parent}\0${name}`, folder);
    return folder;
  }

  #entry(folder: string, name: string, kind: "file" | "folder"): string {
    const path = folder + sep + name;
    return this.#fits(name) && !isInTheWay(path, kind) ? path : folder + sep + altered(name, `${kind}/${name}/`);
  }

  #fits(name: string): boolean {
    if (/^\.{0,2}$|[/\0]/.test(name) || name.length > MAX_NAME_BYTES || ALTERED.test(name)) return false;
    if (this.#platform === "win32" && NOT_ON_WINDOWS.test(name)) return false;
    return this.#platform === "linux" || isUtf8(Buffer.from(name, "latin1"));
  }
}

export function isMarker(path: DiskPath): boolean {
  const found = path.toString().endsWith(MARKER) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  return found?.size === 0 && found.mtimeMs === MARKER_TIME_MS;
}

/** A bucket may hold both `a` and `a/b`, a link may lead out, and some disks take `A` for `a`. */
function isInTheWay(path: string, kind: "file" | "folder"): boolean {
  const found = lstatSync(onDisk(path), { throwIfNoEntry: false });
  if (!found) return false;
  if (kind === "file" ? !found.isFile() : !found.isDirectory()) return true;
  return !realpathSync.native(onDisk(path), "latin1").endsWith(path.slice(path.lastIndexOf(sep)));
}

/** Something of the name, a hash of `identity`, and the extension. Valid on any disk. */
function altered(name: string, identity: string): string {
  const extension = /\.\w{1,10}$/.exec(name)?.[0] ?? "";
  const stem = Buffer.from(name.slice(0, name.length - extension.length).slice(0, 180), "latin1").toString();
  const readable = Buffer.from(stem.replace(/[^\p{L}\p{N}_-]+/gu, "_")).toString("latin1");
  return `${readable}~${hash("sha256", identity).slice(0, 20)}${extension}`;
}

function decode(part: string): string {
  return part.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function onDisk(path: string): DiskPath {
  const bytes = Buffer.from(path, "latin1");
  return isUtf8(bytes) ? bytes.toString() : bytes;
}
