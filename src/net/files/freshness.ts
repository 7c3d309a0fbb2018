import type { Refusal } from "../../reasons.ts";
import type { FileVersion } from "../ranges.ts";
import type { FileRequest } from "./types.ts";

const MINUTE_MS = 60_000;
const ZONE_STEP_MS = 15 * MINUTE_MS;
const WIDEST_ZONE_MS = 14 * 60 * MINUTE_MS;

/** Why a mirror's copy is not the listed file. A later date is no fault, as not every way of copying keeps dates. */
export function staleness(copy: FileVersion, listed: FileRequest["listed"], zoneMs: number): Refusal | undefined {
  const { size, modified } = listed ?? {};
  if (size && copy.bytes !== undefined && Math.abs(copy.bytes - size.bytes) > size.margin) {
    return { reason: "damaged", detail: `its copy has ${copy.bytes} bytes, but ${size.bytes} are listed` };
  }
  if (modified !== undefined && copy.modified !== undefined && copy.modified + 1000 <= modified - zoneMs) {
    return { reason: "damaged", detail: `its copy of ${new Date(copy.modified).toISOString()} is out of date` };
  }
  return undefined;
}

/** How far a listing's clock is ahead of UTC, if a file's listed and true dates differ by just a time zone. */
export function zoneOf(listed: number | undefined, actual: number | undefined): number | undefined {
  if (listed === undefined || actual === undefined) return undefined;
  const zone = Math.round((listed - actual) / ZONE_STEP_MS) * ZONE_STEP_MS;
  return Math.abs(zone) <= WIDEST_ZONE_MS && Math.abs(listed - actual - zone) < MINUTE_MS ? zone : undefined;
}
