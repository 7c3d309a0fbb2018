import type { PathLike } from "node:fs";
import type { Checksum } from "../../extract/listings/checksums.ts";
import type { ListingEntry } from "../../extract/listings/types.ts";
import type { Refusal } from "../../reasons.ts";
import type { Proxy } from "../proxies/parse.ts";
import type { FileVersion } from "../ranges.ts";
import type { Access, NetResponse } from "../types.ts";

export type FileRequest = {
  readonly url: string;
  readonly access: Access;
  readonly signal: AbortSignal;
  /** Whether robots.txt applies. */
  readonly robots: boolean;
  /** The same for this URL in every run, in a folder that exists on the destination's disk. It may gain suffixes. */
  readonly partial: string;
  /** Asked once the file is whole, and used in the same tick. */
  destination(): PathLike;
  /** The version at the destination. A size and a date are enough. */
  readonly have?: FileVersion;
  readonly listed?: Pick<ListingEntry, "size" | "modified">;
  readonly checksum?: Checksum;
  /** May turn the file down by what the server says of it, before its body is read. */
  objection?(version: FileVersion, response?: NetResponse): Refusal | undefined;
  /** `bytes` counts what is in hand, so it falls when a transfer starts again. `route` is set by `Routes`. */
  onProgress?(bytes: number, total: number | undefined, route?: string): void;
};

/** One way to ask for a file. */
export type Way = { readonly proxy?: Proxy; readonly retries?: number };

export type Failed = {
  readonly kind: "failed";
  readonly refusal: Refusal;
  /** Whether another try could go better. */
  readonly passing: boolean;
  /** No connection could be made. */
  readonly down?: boolean;
};

export type FileOutcome =
  /** Keep `version`, and give it as `have` next time. */
  | { readonly kind: "saved"; readonly bytes: number; readonly sha256: string; readonly version: FileVersion }
  | { readonly kind: "unchanged" }
  /** By `objection`. */
  | { readonly kind: "declined"; readonly refusal: Refusal }
  | Failed;
