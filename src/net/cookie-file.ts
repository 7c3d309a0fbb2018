import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { messageOf, UsageError } from "../errors.ts";
import type { PlainCookie } from "./types.ts";

const HTTP_ONLY = /^#HttpOnly_/i;
/** Pasting from a terminal or a web page turns the tabs into spaces. */
const SPACED = /^(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)(?:\s+(.*))?$/;
/** The end of the year 9999, past which Playwright rejects a cookie. */
const LAST_EXPIRY = 253_402_300_799;
const REMEDY = 'Export the cookies again in the Netscape "cookies.txt" format.';

/** Reads a Netscape cookies.txt. Errors never quote a line, as it holds a secret. */
export async function readCookieFile(path: string): Promise<PlainCookie[]> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    const fault = cause.code === "ENOENT" ? "does not exist" : `cannot be read (${messageOf(cause)})`;
    throw new UsageError(`The cookie file ${path} ${fault}. Check the path given to --cookies.`, { cause });
  });
  const text = legacyHookDecode(bytes, "utf-8");
  if (/^\s*[[{]/.test(text)) throw new UsageError(`The cookie file ${path} is JSON. ${REMEDY}`);

  const cookies = text.split(/\r\n|\r|\n/).flatMap((raw, index) => {
    const line = raw.trim();
    if (line === "" || (line.startsWith("#") && !HTTP_ONLY.test(line))) return [];
    const cookie = parseLine(line);
    if (typeof cookie === "string") throw new UsageError(`${path}, line ${index + 1}: ${cookie}. ${REMEDY}`);
    return cookie;
  });
  if (cookies.length === 0) throw new UsageError(`The cookie file ${path} holds no cookies. ${REMEDY}`);
  return cookies;
}

/** The cookie, or what is wrong with the line. */
function parseLine(line: string): PlainCookie | string {
  const tabbed = line.split("\t").map((field) => field.trim());
  const fields = tabbed.length >= 6 ? tabbed : SPACED.exec(line)?.slice(1);
  if (!fields || fields.length > 7) return "a cookie has seven fields with tabs between them";
  const [scope = "", subdomains = "", path = "", secure = "", expiry = "", name = "", value = ""] = fields;

  const domain = scope.replace(HTTP_ONLY, "");
  const host = /[\s/@?#]/.test(domain) ? undefined : URL.parse(`http://${domain.replace(/^\./, "")}`)?.hostname;
  if (!host) return "the first field is not a domain";
  if (!/^(true|false)$/i.test(subdomains)) return "the second field is neither TRUE nor FALSE";
  if (path !== "" && !path.startsWith("/")) return "the third field is not a path";
  if (!/^(true|false)$/i.test(secure)) return "the fourth field is neither TRUE nor FALSE";
  if (!/^(-?\d+(\.\d+)?)?$/.test(expiry)) return "the fifth field is not a time in Unix seconds";
  if (/[\p{Cc};]/u.test(name + value)) return "the name or value holds a semicolon or a control character";

  const isName = !/^[\d.]+$|^\[/.test(host);
  const coversSubdomains = isName && (domain.startsWith(".") || subdomains.toUpperCase() === "TRUE");
  return {
    name,
    value,
    domain: coversSubdomains ? `.${host}` : host,
    path: path || "/",
    expires: unixSeconds(Number(expiry)),
    httpOnly: HTTP_ONLY.test(scope),
    secure: secure.toUpperCase() === "TRUE",
    sameSite: "Lax",
  };
}

/** Exporters write a session cookie's expiry as 0, -1 or nothing. */
function unixSeconds(expiry: number): number {
  return expiry > 0 ? Math.min(expiry, LAST_EXPIRY) : -1;
}
