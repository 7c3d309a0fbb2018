import type { Net } from "../net/net.ts";
import type { Access, NetRequest, NetResponse } from "../net/types.ts";
import type { Settings } from "../settings/types.ts";
import type { Held } from "./answers.ts";
import type { Assets } from "./assets.ts";

export type ImageRequest = Pick<NetRequest, "url" | "access" | "referrer" | "referrerPolicy" | "signal">;

/** Shares image bytes between pages and downloads, so that each picture crosses the wire once. */
export type ImageShare = {
  forBrowser(request: ImageRequest): Promise<Buffer | undefined>;
  keep(url: string, bytes: Buffer, headers: NetResponse["headers"]): Promise<void>;
};

export type Services = {
  readonly net: Net;
  readonly assets: Assets;
  readonly images: ImageShare;
  readonly settings: Settings;
  /** The user has ruled that this URL is never requested, by a page either. */
  isBarred?(url: string): boolean;
};

/** One page, already fetched, to be rendered once or twice. */
export type Visit = {
  readonly url: string;
  /** For a route that the server does not know: the page to start from, whose document this is. */
  readonly startAt: string | undefined;
  readonly document: Held;
  readonly access: Access;
  readonly signal: AbortSignal;
  /** The answers to its scripts' requests, so that a second rendering costs the site nothing. */
  readonly responses: Map<string, Promise<Held>>;
};
