import type { ChecksumStore } from "../../collection/checksum-rows.ts";
import type { Entries } from "../../collection/entries.ts";
import type { MirrorPaths } from "../../collection/mirror-paths.ts";
import type { Routes } from "../../net/files/routes.ts";
import type { MirrorSettings } from "../../settings/types.ts";
import type { MirrorStrategy } from "../../strategies/mirror.ts";
import type { JobContext } from "../context.ts";
import type { ListingTraps } from "../traps/listing-traps.ts";
import type { Markers } from "./markers.ts";

type Shared =
  "hooks" | "net" | "inputs" | "tallies" | "limits" | "signal" | "emit" | "seed" | "accessOf" | "noteOutcome";

/** What the parts of a running mirror share. */
export type MirrorContext = Pick<JobContext, Shared> & {
  readonly settings: MirrorSettings;
  readonly strategy: MirrorStrategy;
  readonly entries: Entries;
  readonly checksums: ChecksumStore;
  readonly paths: MirrorPaths;
  readonly markers: Markers;
  readonly traps: ListingTraps;
  readonly routes: Routes;
  /** URLs that were taken for files until their server said otherwise. */
  readonly provedDirectories: Set<string>;
  /** How long a task rests after a request. */
  pauseMs(this: void): number;
};
