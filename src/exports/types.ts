import type { Collection } from "../collection/open.ts";
import type { Description } from "../collection/records.ts";
import type { ImageType, Measure } from "../images/types.ts";
import type { FileFormat, ListFormat } from "../settings/export.ts";
import type { Secrets } from "../settings/secrets.ts";

export type ExportReport = {
  readonly out: string;
  /** Pictures, or the lines of a list. */
  readonly written: number;
  /** Pictures whose file has gone, and sidecars that were there already. */
  readonly leftOut: number;
};

/** An export's options, checked. */
export type Plan = AsyncDisposable & {
  readonly collection: Collection;
  readonly format: ListFormat | FileFormat | "httpeat";
  readonly out: string | undefined;
  readonly convert: "jpeg" | undefined;
  readonly shardSize: number;
  /** Absent when everything goes out. */
  readonly selects: ((picture: Measure & { bytes?: number; date: string | null }) => boolean) | undefined;
  readonly secrets: Secrets;
  readonly signal: AbortSignal | undefined;
  readonly warn: (message: string) => void;
};

export type SavedPicture = Description & {
  readonly path: string;
  readonly url: string;
  readonly page: string | null;
  readonly pageTitle: string | null;
  readonly sha256: string;
  readonly type: ImageType;
  readonly width: number;
  readonly height: number;
  readonly bytes: number;
};

/** A picture as it goes out. After a conversion its path, type and length are new; `sha256` stays the original's. */
export type Outgoing = SavedPicture & { readonly data: Buffer; readonly modified: Date };

/** Writes into `out`, which nothing else is in. */
export type Writer = (pictures: AsyncIterable<Outgoing>, out: string, plan: Plan) => Promise<void>;
