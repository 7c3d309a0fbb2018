import type { ImageType } from "../images/types.ts";
import type { Reason, ReasonCounts } from "../reasons.ts";

/** What a page says of a picture. */
export type Description = {
  alt: string | null;
  title: string | null;
  caption: string | null;
  licence: string | null;
  credit: string | null;
  /** ISO 8601. */
  date: string | null;
};

/** One line of `export --format jsonl`. */
export type ExportRecord = Description & {
  url: string;
  page: string;
  seed: string;
  status: "saved" | "duplicate" | "skipped" | "failed" | "pending";
  reason: Reason | null;
  path: string | null;
  sha256: string | null;
  type: ImageType | null;
  width: number | null;
  height: number | null;
  bytes: number | null;
  verified: "decoded" | "header" | null;
  /** The picture's place on its page, from 1. */
  position: number;
};

type Progress = { done: number; pending: number; skipped: ReasonCounts; failed: ReasonCounts };

/** A mirror's pages are its listings, and its pictures are its files. */
export type JobStatus = { command: string; seeds: string[]; finished: boolean; pages: Progress; pictures: Progress };

/** One worker of a cluster. Its counts are those since it joined, and its rates those of the last ten seconds. */
export type WorkerStatus = {
  /** Its machine and process. */
  name: string;
  /** How many hosts it has a turn at. */
  hosts: number;
  pages: number;
  saved: number;
  pagesPerSecond: number;
  picturesPerSecond: number;
  /** Seconds since its last sign of life. */
  silentFor: number;
};

export type Status = {
  dir: string;
  files: number;
  bytes: number;
  running: boolean;
  jobs: JobStatus[];
  /** Only for a cluster. */
  workers?: WorkerStatus[];
};
