import { domainToUnicode } from "node:url";
import { parse as parseDisposition } from "content-disposition";

/** Nothing beyond this could reach a name, and the bound keeps the patterns below cheap. */
const LONGEST = 2048;

export const IMAGE_EXTENSION = /\.(jpe?g|jpe|jfif|a?png|gif|webp|avif|heic|heif|tiff?|bmp|ico|jxl|svg)$/i;
const PAGE_EXTENSION = /\.(?:[sx]?html?|php\d?|aspx?|ashx|axd|jsp|cgi|pl|cfm|do)$/i;

const PAGING = /^(?:page|paged|pg|pagenum|page_?no|page_?number|offset|start|skip|limit|per_?page)=\d*$|^cursor=/i;
/** Parameters that follow the visitor, and do not choose the content. Some are secrets, which no name may show. */
const VISITOR =
  /^(?:utm_\w+|fbclid|gclid|ref|sid|\w*sess(?:ion)?_?(?:id)?|[\w-]*(?:token|signature|password|secret)|sig|auth|api_?key|key|expires|x-amz-[\w-]+)=/i;
const SIZING = /^(?:w|h|q|width|height|size|quality|format|fm|fit|dpr|auto|s|hash)=/i;

export function siteName(url: URL): string {
  const host = url.hostname.includes("xn--") ? domainToUnicode(url.hostname) : url.hostname.replaceAll(/[[\]]/g, "");
  return url.port === "" ? host : `${host}_${url.port}`;
}

/** The folders that stand for a page. Every page of one album gives the same. */
export function pageFolders(url: URL, encoding: string | undefined): string[] {
  const [route = "", routeQuery = ""] = /^#(?:!|\/)/.test(url.hash) ? url.hash.slice(2, LONGEST).split("?") : [];
  const folders = [url.pathname, route].flatMap((path) => withoutPaging(segments(path, encoding)));
  const query = parameters(`${url.search.slice(1)}&${routeQuery}`, encoding).filter((each) => !PAGING.test(each));
  if (query.length === 0) return folders;
  return [...folders.slice(0, -1), [...folders.slice(-1), ...query.sort().map(spell)].join("-")];
}

/** The folders of an image's own URL. */
export function imageFolders(url: URL, encoding: string | undefined): string[] {
  return segments(url.pathname, encoding).slice(0, -1);
}

/** An image's name without its extension. Empty when nothing in the URL or the header tells. */
export function imageName(url: URL, disposition: string | undefined, encoding: string | undefined): string {
  const path = segments(url.pathname, encoding);
  const file = path.at(-1) ?? "";
  // Servers often send one constant name, such as image.jpg, for everything; a file name in the URL is surer.
  if (IMAGE_EXTENSION.test(file)) return stemOf(file);
  const given = stemOf(dispositionName(disposition, encoding));
  if (given !== "") return given;

  const query = parameters(url.search.slice(1), encoding);
  const files = [...query.map((parameter) => parameter.slice(parameter.indexOf("=") + 1)), ...path.toReversed()];
  const inner = files.map((text) => text.split("?", 1)[0] ?? "").find((text) => IMAGE_EXTENSION.test(text));
  if (inner !== undefined) return stemOf(decode(inner, encoding));
  const telling = query.filter((parameter) => !SIZING.test(parameter)).map(spell);
  return [file.replace(PAGE_EXTENSION, ""), ...telling].filter(Boolean).join("-");
}

function stemOf(path: string): string {
  const file = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  // Twice, for a.jpg.webp.
  return file.replace(IMAGE_EXTENSION, "").replace(IMAGE_EXTENSION, "");
}

function dispositionName(header: string | undefined, encoding: string | undefined): string {
  if (header === undefined) return "";
  const name = parseDisposition(header.slice(0, LONGEST)).parameters.filename ?? "";
  // Header bytes arrive as Latin-1, whatever the server meant by them.
  return /[^\0-\xff]/.test(name) || /filename\*/i.test(header) ? name : decodeBytes(percentBytes(name), encoding);
}

function withoutPaging(path: string[]): string[] {
  const file = path.pop() ?? "";
  const stem = file.replace(PAGE_EXTENSION, "");
  if (/^\d+$/.test(stem) && /^(?:page|seite|pagina)$/i.test(path.at(-1) ?? "")) return path.slice(0, -1);
  const standsForFolder = stem !== file && /^(?:index|default)(?:[-_]?\d+)?$/i.test(stem);
  return stem === "" || standsForFolder || /^page[-_]?\d+$/i.test(stem) ? path : [...path, stem];
}

function segments(path: string, encoding: string | undefined): string[] {
  return path
    .slice(-LONGEST)
    .split("/")
    .filter(Boolean)
    .map((segment) => decode(segment.replace(/;jsessionid=.*/i, ""), encoding));
}

function parameters(query: string, encoding: string | undefined): string[] {
  return query
    .slice(0, LONGEST)
    .split("&")
    .filter((parameter) => parameter !== "" && !VISITOR.test(parameter))
    .map((parameter) => decode(parameter.replaceAll("+", " "), encoding));
}

function spell(parameter: string): string {
  return parameter.replace(/=$/, "").replace("=", "-");
}

function decode(text: string, encoding: string | undefined): string {
  if (!text.includes("%")) return text;
  return decodeBytes(percentBytes(Buffer.from(text).toString("latin1")), encoding);
}

function percentBytes(latin1: string): Buffer {
  const bytes = latin1.replaceAll(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1");
}

function decodeBytes(bytes: Buffer, encoding: string | undefined): string {
  for (const label of ["utf-8", encoding ?? "windows-1252"]) {
    try {
      return new TextDecoder(label, { fatal: true }).decode(bytes);
    } catch {
      // Not in this encoding, or an encoding that Node lacks: try the next.
    }
  }
  return bytes.toString("latin1");
}
