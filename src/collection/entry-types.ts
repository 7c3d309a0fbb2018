import type { Checksum } from "../extract/listings/checksums.ts";
import type { ListingEntry } from "../extract/listings/types.ts";
import type { FileVersion } from "../net/ranges.ts";
import type { Refusal } from "../reasons.ts";

export type EntryKind = ListingEntry["kind"];
export type EntryState = "todo" | "progress" | "ok" | "error" | "skipped" | "ignore";

/** A queue of a mirror's work. */
export type EntryLane = { readonly kind: EntryKind; readonly origin: string };

export type NewEntry = ListingEntry & { readonly depth: number; readonly leftOut?: Refusal };

/** What is known of a file on the disk. */
export type Held = {
  readonly version: FileVersion;
  /** Relative to the collection. */
  readonly path: string;
  /** Absent for a file that was taken over. */
  readonly sha256?: string;
  /** The listed checksum that it was proved against. */
  readonly checksum?: string;
  /** What its listing showed, if any later change would have to show there. */
  readonly listedAs?: string;
};

export type Entry = ListingEntry &
  EntryLane & {
    readonly id: number;
    readonly seed: number;
    readonly depth: number;
    /** The user named it. */
    readonly isTarget: boolean;
    readonly held: Held | undefined;
  };

export type SourcedChecksum = Checksum & { readonly source: string };

export type EntryResult = {
  readonly state: Exclude<EntryState, "progress">;
  readonly refusal?: Refusal;
  /** Set when it proved to be of the other kind. */
  readonly kind?: EntryKind;
  readonly held?: Held;
  readonly size?: number;
  readonly fingerprint?: string;
  readonly entries?: readonly NewEntry[];
};

export type EntryTotal = { kind: EntryKind; state: EntryState; count: number; bytes: number };
