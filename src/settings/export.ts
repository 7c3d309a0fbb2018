import type { Whereabouts } from "./cluster.ts";
import { choice } from "./kind.ts";
import { count, within } from "./quantities.ts";
import type { OptionsOf, SettingTable } from "./setting.ts";
import { SETTINGS } from "./table.ts";
import { path } from "./text-kinds.ts";

export const LIST_FORMATS = ["jsonl", "csv", "urls", "fusker"] as const;
export const FILE_FORMATS = ["files", "webdataset", "imagefolder", "cbz", "html", "xmp"] as const;
export type ListFormat = (typeof LIST_FORMATS)[number];
export type FileFormat = (typeof FILE_FORMATS)[number];

export function isListFormat(format: unknown): format is ListFormat {
  return LIST_FORMATS.includes(format as ListFormat);
}

export const EXPORT = {
  format: { kind: choice(...LIST_FORMATS, ...FILE_FORMATS, "httpeat"), default: "jsonl", help: "What to make" },
  out: { kind: path("path"), help: "A new file, or a new or empty folder; lists go to standard output without it" },
  convert: { kind: choice("jpeg"), help: "Convert the pictures on their way out" },
  shardSize: { kind: within(count, 1, 100_000), default: 10_000, help: "Pictures in each WebDataset shard" },
} as const satisfies SettingTable;

const { minWidth, minHeight, minArea, either, maxWidth, maxHeight, maxArea, minBytes, maxBytes, aspect, types } =
  SETTINGS;

/** A crawl's size, type and date options, which here have no defaults. */
export const SELECTION = {
  minWidth,
  minHeight,
  minArea,
  either,
  maxWidth,
  maxHeight,
  maxArea,
  minBytes,
  maxBytes,
  aspect,
  since: SETTINGS.since,
  until: SETTINGS.until,
  types: { ...types, help: "Types to export, with commas, as in jpeg,png" },
} as const satisfies SettingTable;

export type ExportOptions = OptionsOf<typeof EXPORT & typeof SELECTION> &
  Whereabouts & {
    readonly signal?: AbortSignal;
    /** Told of each picture that was left out or could not be converted, in one line. */
    readonly onWarning?: (message: string) => void;
  };
