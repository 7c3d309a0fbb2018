import type { ExportRecord } from "../collection/records.ts";
import type { ImageType } from "../images/types.ts";
import type { Reason } from "../reasons.ts";

/** A page on the way from a seed, and how the one before led to it. */
export type Step = { readonly url: string; readonly by: "seed" | "link" | "thumbnail" | "redirect" };

/** The rule that decided, its actual and required values, and the flag that would change it. */
export type Ruling = {
  readonly reason: Reason;
  readonly means: string;
  readonly detail: string | null;
  readonly flag: string | null;
};

/** What became of one of a picture's URLs. */
export type Version = {
  readonly url: string;
  readonly status: ExportRecord["status"];
  readonly ruling: Ruling | null;
  /** Its file, or the file that stands for it. */
  readonly path: string | null;
  readonly type: ImageType | null;
  readonly width: number | null;
  readonly height: number | null;
  readonly bytes: number | null;
};

export type ImageStory = Version & {
  readonly kind: "image";
  /** It ends with the page that shows the image. */
  readonly trail: readonly Step[];
  readonly position: number;
  /** The page that a pending picture waits for. */
  readonly waitsFor: string | null;
  /** The picture's other URLs. */
  readonly versions: readonly Version[];
};

export type PageStory = {
  readonly kind: "page";
  readonly url: string;
  readonly status: "read" | "pending" | "left-out" | "skipped" | "failed";
  readonly ruling: Ruling | null;
  /** It ends with the page itself. */
  readonly trail: readonly Step[];
  readonly title: string | null;
  readonly redirectedTo: string | null;
  readonly rendered: boolean;
  /** Its pictures, counted by what became of them. */
  readonly pictures: readonly {
    readonly status: "kept" | "pending" | "skipped" | "failed";
    readonly ruling: Ruling | null;
    readonly count: number;
  }[];
};

/** A file or a listing that `mirror` met. A listing that was read counts as saved. */
export type EntryStory = {
  readonly kind: "file" | "directory";
  readonly url: string;
  readonly status: "saved" | "pending" | "skipped" | "failed";
  readonly ruling: Ruling | null;
  readonly path: string | null;
  readonly bytes: number | null;
  /** It ends with the entry itself. */
  readonly trail: readonly Step[];
};

export type Explanation = {
  readonly url: string;
  /** One for each job or page that met the URL; none if it is unknown. */
  readonly stories: readonly (ImageStory | PageStory | EntryStory)[];
  /** How many further pages show the image. */
  readonly more: number;
  /** For an unknown URL, the known ones that are most like it. */
  readonly nearest: readonly string[];
};
