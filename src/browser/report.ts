import type { ElementRecord } from "../extract/types.ts";
import { Unreadable } from "./failures.ts";
import type { Control, Outcome, PageReport, RelayedRequest } from "./in-page/protocol.ts";

// Our code in the page shares its world with the page's, which can therefore make a report say anything.

type Check = (value: unknown) => boolean;

const MAX_LISTED = 10_000;
const MAX_HELD = 100;
const MAX_PATH = 2048;
const KINDS = new Set<unknown>(["picture", "preview", "next", "more", "tab"]);

const isString = (value: unknown): value is string => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const isInteger: Check = Number.isSafeInteger;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const tableOf =
  (check: Check): Check =>
  (value) =>
    isObject(value) && Object.values(value).every(check);

function shaped<T>(checks: Record<keyof T, Check>): Check {
  const entries = Object.entries<Check>(checks);
  return (value) => isObject(value) && entries.every(([name, check]) => check(value[name]));
}

const isReport = shaped<PageReport>({
  url: isString,
  elements: listOf(
    shaped<ElementRecord>({ tag: isString, attrs: tableOf(isString), parent: isInteger, text: optional(isString) }),
  ),
  blobs: tableOf(isString),
  navigations: listOf(isString),
  controls: listOf(
    shaped<Control>({
      group: isString,
      kind: (kind) => KINDS.has(kind),
      key: isString,
      sure: isBoolean,
      inOverlay: isBoolean,
      size: isInteger,
      galleries: isInteger,
      slides: isInteger,
    }),
  ),
  canScroll: isBoolean,
  hearsKeys: isBoolean,
  hasChanged: isBoolean,
  hasFirsts: isBoolean,
  isLoading: isBoolean,
  hasSetCookie: isBoolean,
  overlay: isBoolean,
  outcome: optional(
    shaped<Outcome>({
      gone: isBoolean,
      ignored: isBoolean,
      showed: isBoolean,
      element: optional(isInteger),
      members: listOf(isInteger),
    }),
  ),
  held: listOf(isString),
  consentWall: isBoolean,
  handlesErrors: isBoolean,
});

/** A report from a page of `origin`, with only such URLs as an honest one could hold. */
export function parseReport(text: string, origin: string): PageReport {
  const report = parseJson(text) as PageReport;
  if (!isReport(report) || URL.parse(report.url)?.origin !== origin)
    throw new Unreadable("its scripts garbled our reading of it");
  const blobs = Object.entries(report.blobs).filter(
    ([url, data]) => url.startsWith("blob:") && data.startsWith("data:"),
  );
  return {
    ...report,
    blobs: Object.fromEntries(blobs),
    navigations: report.navigations.slice(0, MAX_LISTED).filter((url) => /^https?:/.test(url) && URL.canParse(url)),
    controls: report.controls.slice(-MAX_LISTED),
    held: report.held.slice(0, MAX_HELD).filter((path) => path.length <= MAX_PATH),
  };
}

const isUrl: Check = (value) => isString(value) && URL.canParse(value);
const isRelayed = shaped<RelayedRequest>({
  id: isInteger,
  url: isUrl,
  referrer: isUrl,
  headers: listOf((pair) => listOf(isString)(pair) && (pair as string[]).length === 2),
});

export function parseRelayed(text: string): RelayedRequest | undefined {
  const request = parseJson(text);
  return isRelayed(request) ? (request as RelayedRequest) : undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
