import type { StoredFile, Verdict } from "../collection/types.ts";
import type { Measure, Pixels, Proof, Source } from "../images/types.ts";
import type { Refusal } from "../reasons.ts";

/** An image that has been proved whole: just downloaded, or already in the collection. */
export type Version = Proof & {
  readonly url: string;
  readonly sha256: string;
  readonly bytes: number;
  readonly source: Source;
  /** Gives the bytes of a stored file that is not on this machine's disks, in place of `source`. */
  readonly fetch?: (file: StoredFile) => Promise<Source>;
  readonly modified?: Date;
  readonly contentDisposition?: string;
  /** Where the request ended. */
  readonly servedFrom?: string;
  readonly file?: StoredFile;
  /** All else here describes the file that has beaten this URL. */
  readonly isBeaten?: boolean;
};

export type Miss = {
  readonly url: string;
  readonly refusal: Refusal;
  readonly measure?: Verdict["measure"];
  readonly isHtml?: boolean;
};

/** Turns an image down by its measure, perhaps before all of it has come. */
export type Objection = (measure: Measure & { readonly bytes?: number }) => Refusal | undefined;

export function isMiss(result: Version | Miss): result is Miss {
  return "refusal" in result;
}

export function areaOf({ width, height }: Measure): number {
  return width * height;
}

export function hasPixels<T extends Version>(version: T): version is T & Pixels {
  return version.fingerprint !== undefined;
}

export function isRecoding({ type }: Measure): boolean {
  return type === "webp" || type === "avif";
}

export function isBetter(a: Measure, b: Measure): boolean {
  return areaOf(a) === areaOf(b) ? isRecoding(b) && !isRecoding(a) : areaOf(a) > areaOf(b);
}

export function lesserThan({ width, height }: Measure): Refusal {
  return { reason: "lesser-version", detail: `there is a version of ${width}×${height}` };
}

/** Trying again later may succeed. */
export function isPassing({ reason }: Refusal): boolean {
  return [
    "http-error",
    "unreachable",
    "timeout",
    "robots-unreachable",
    "render-failed",
    "blocked",
    "cannot-write",
  ].includes(reason);
}
