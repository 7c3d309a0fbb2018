import { type Reason, REASONS } from "../reasons.ts";
import { UNDATED } from "../settings/period.ts";
import type { Ruling } from "./types.ts";

export function rulingOf(reason: Reason | null, detail: string | null = null): Ruling | null {
  if (reason === null) return null;
  if (reason === UNDATED.reason && detail === UNDATED.detail) {
    return { ...UNDATED, means: "undated", flag: "neither --since nor --until" };
  }
  const { means, flag }: { means: string; flag?: string } = REASONS[reason] ?? { means: reason };
  return { reason, means, detail, flag: sizeFlag(detail) ?? dateFlag(detail) ?? flag ?? null };
}

function dateFlag(detail: string | null): string | undefined {
  const [, day, end] = /^dated (\S+), and the (earliest|latest) is/.exec(detail ?? "") ?? [];
  return day && `--${end === "earliest" ? "since" : "until"} ${day}`;
}

/** Several flags share a reason, and the detail tells which one decided and what would have passed. */
function sizeFlag(detail: string | null): string | undefined {
  const match = /^(\d+)×(\d+), and the (min|max)imum (width|height|area) is/.exec(detail ?? "");
  if (!match) return undefined;
  const [width, height] = [Number(match[1]), Number(match[2])];
  return `--${match[3]}-${match[4]} ${{ width, height, area: width * height }[match[4]!]}`;
}
