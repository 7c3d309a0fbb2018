import { extensionOf, type ImageType } from "../images/types.ts";
import { portablePart, shorten } from "./portable.ts";
import { IMAGE_EXTENSION, imageFolders, imageName, pageFolders, siteName } from "./url-names.ts";

export type NameFacts = {
  readonly pageUrl: string;
  readonly imageUrl: string;
  readonly contentDisposition?: string | undefined;
  /** The page's encoding, for percent-escapes that are not UTF-8. */
  readonly encoding?: string | undefined;
  readonly type: ImageType;
  /** The picture's place on its page, from 1, and the number of pictures there. */
  readonly index: number;
  readonly total: number;
  readonly sha256: string;
  readonly width: number;
  readonly height: number;
};

const LONGEST_PATH = 179;
const LONGEST_PART_BYTES = 255;
const SUFFIX_ROOM = 17;
/** Fixed, and not what the file's name leaves over, so that an album is one folder whatever its files are called. */
const LONGEST_FOLDERS = 110;
const LONGEST_FOLDER = 64;
const SHORTEST_FOLDER = 16;

/** A file's path inside the collection, with forward slashes. Two pictures may get one path: see `withSuffix`. */
export function nameFor(template: string, facts: NameFacts): string {
  const valuesOf = placeholders(facts);
  const fill = (part: string): string => part.replaceAll(/\{(\w+)\}/g, (_, word: string) => valuesOf(word).join("-"));

  // Where nothing else names the file, {path} means the whole of the image's path.
  const parts = template
    .replace(/\.\{ext\}$/, "")
    .replace(/\{path\}$/, "{path}/{name}")
    .split("/");
  const stem = portablePart(fill(parts.pop() ?? "")) || facts.sha256.slice(0, 16);
  const folders = fitFolders(
    parts
      .flatMap((part) => (/^\{\w+\}$/.test(part) ? valuesOf(part.slice(1, -1)) : [fill(part)]))
      // Every file ends in an image extension, so a folder that does not can never be in a file's way.
      .map((folder) => portablePart(folder).replace(IMAGE_EXTENSION, "_$1"))
      .filter(Boolean),
  );
  return fitFile(folders, stem, `.${extensionOf(facts.type)}`, SUFFIX_ROOM);
}

/** The path with `-suffix` before its extension, still within the limits. */
export function withSuffix(path: string, suffix: string | number): string {
  const slash = path.lastIndexOf("/") + 1;
  const dot = path.lastIndexOf(".");
  const end = dot > slash ? dot : path.length;
  const mark = shorten(portablePart(String(suffix).replace(/^-/, "")), 32, 64);
  return fitFile(path.slice(0, slash), path.slice(slash, end), `-${mark}${path.slice(end)}`, 0);
}

/** Equal for paths that a disk which ignores case and Unicode form takes for one. */
export function pathKey(path: string): string {
  // Through upper case as well, which is where ß meets ss and ς meets σ.
  return path.normalize("NFD").toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}

/** Works each value out only when the template asks. One with several parts is nested folders where it stands alone. */
function placeholders(facts: NameFacts): (word: string) => string[] {
  const { encoding, sha256 } = facts;
  const page = webUrl(facts.pageUrl);
  const image = webUrl(facts.imageUrl);
  return (word) => {
    switch (word) {
      case "site":
        return page ? [siteName(page)] : [];
      case "page":
        // A target that is itself an image has no page to be filed under but its folder.
        if (page && facts.pageUrl === facts.imageUrl) return imageFolders(page, encoding);
        return page ? pageFolders(page, encoding) : [];
      case "host": {
        const url = image ?? page;
        return url ? [siteName(url)] : [];
      }
      case "path":
        return image ? imageFolders(image, encoding) : [];
      case "name":
        return [(image && portablePart(imageName(image, facts.contentDisposition, encoding))) || sha256.slice(0, 16)];
      case "ext":
        return [extensionOf(facts.type)];
      case "index":
        // At least three digits, because a page that grows must not change the width of its numbers.
        return [String(facts.index).padStart(Math.max(3, String(facts.total).length), "0")];
      case "sha256":
      case "width":
      case "height":
        return [String(facts[word])];
      default:
        return [];
    }
  };
}

function webUrl(text: string): URL | undefined {
  return (/^https?:/i.test(text) && URL.parse(text)) || undefined;
}

/** The folders as one text that ends in a slash. Those that do not fit are folded into a last one. */
function fitFolders(folders: readonly string[]): string {
  let path = "";
  for (const [index, folder] of folders.entries()) {
    const room = LONGEST_FOLDERS - path.length - 1;
    const fitted = shorten(folder, LONGEST_FOLDER, LONGEST_PART_BYTES);
    const reserve = index === folders.length - 1 ? 0 : SHORTEST_FOLDER + 1;
    if (fitted.length + reserve > room) {
      return `${path}${shorten(folders.slice(index).join("-"), Math.min(room, LONGEST_FOLDER), LONGEST_PART_BYTES)}/`;
    }
    path += `${fitted}/`;
  }
  return path;
}

function fitFile(folders: string, stem: string, ending: string, spare: number): string {
  const characters = LONGEST_PATH - spare - folders.length - ending.length;
  return folders + shorten(stem, characters, LONGEST_PART_BYTES - spare - Buffer.byteLength(ending)) + ending;
}
