import type { Description, Status } from "../collection/records.ts";
import type { ImageType } from "../images/types.ts";
import type { Reason } from "../reasons.ts";

/** All that the page needs to filter, sort and lay out a file. Its words are fetched once it is on screen. */
export type FileRow = [
  id: number,
  type: ImageType,
  width: number,
  height: number,
  bytes: number,
  savedAt: number,
  gallery: number,
  page: number,
  position: number,
];

export type Pulse = { dir: string; name: string; running: boolean; isShared: boolean; files: number; lastId: number };

export type PageLabel = { url: string; title: string | null };

export type LesserVersion = { url: string; type: ImageType | null; width: number | null; height: number | null };

export type Details = Description & {
  path: string;
  url: string;
  verified: string;
  page: string | null;
  pageTitle: string | null;
  lesser: LesserVersion[];
};

export type MissKind = { kind: "picture" | "page"; state: "failed" | "skipped" | "left"; reason: Reason };

export type Miss = { id: number; url: string; detail: string | null; page: string | null };

/** Each address below /api/, with its query and its answer. */
export type Api = {
  pulse: [Record<never, never>, Pulse];
  files: [{ after: number; limit: number }, FileRow[]];
  ids: [Record<never, never>, number[]];
  search: [{ text: string }, number[]];
  labels: [{ ids: string }, Record<number, string>];
  headings: [{ ids: string }, Record<number, PageLabel>];
  details: [{ id: number }, Details | null];
  activity: [Record<never, never>, { jobs: Status["jobs"]; misses: (MissKind & { count: number })[] }];
  misses: [MissKind & { limit: number }, Miss[]];
};
