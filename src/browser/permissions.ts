import { siteOf } from "../urls/sites.ts";
import { namesAction } from "../urls/kinds.ts";
import { isTracker } from "../urls/third-parties.ts";
import type { BrowserRequest } from "./tab.ts";

/** What set a request off: the page by itself, a control whose purpose is plain, or one that we only guess at. */
export type Cause = "loading" | "known control" | "guessed control";

const NEEDLESS = new Set(["Font", "Media", "TextTrack", "Manifest", "Ping", "CSPViolationReport", "Prefetch"]);
const CHANGES_STATE =
  /"query"\s*:\s*"\s*mutation\b|(?:^|&)_method=|(?:^|[&"])action"?[=:]"?\w*(?:delete|remove|like|vote|logout|cart)/i;

/** Whether a page may make this request. Nothing that could change the site gets out. */
export function isPermitted({ url, method, type, headers, body }: BrowserRequest, pageUrl: URL, cause: Cause): boolean {
  const target = new URL(url);
  if (NEEDLESS.has(type) || !target.protocol.startsWith("http")) return false;
  if (type !== "Image" && isTracker(target.hostname) && siteOf(target) !== siteOf(pageUrl)) return false;
  const isAsset = /\.(?:m?js|css|jpe?g|png|gif|webp|avif|svg)$/i.test(target.pathname);
  if (!isAsset && namesAction(target) && (cause !== "loading" || method !== "GET")) return false;
  if (method === "GET" || method === "HEAD" || method === "OPTIONS") return true;
  if (method !== "POST" || cause === "guessed control" || "x-http-method-override" in headers) return false;
  return !CHANGES_STATE.test(body?.toString("utf8", 0, 4096) ?? "");
}
