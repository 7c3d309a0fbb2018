import type { Plane } from "./plane.ts";

/**
 * Whether the planes brighten and darken in the same places, from -1 to 1. Strong edges count little more than faint
 * ones, and each direction must agree by itself: otherwise margins and lines would make all pages of text alike.
 */
export function slopeAgreement(a: Plane, b: Plane): number {
  const along = (dx: number, dy: number) => {
    const step = dy * a.width + dx;
    let both = 0;
    let energy = 0;
    for (let y = 0; y < a.height - dy; y++) {
      for (let x = 0, i = y * a.width; x < a.width - dx; x++, i++) {
        const slopeA = squash(a.data[i + step]! - a.data[i]!);
        const slopeB = squash(b.data[i + step]! - b.data[i]!);
        both += 2 * slopeA * slopeB;
        energy += slopeA * slopeA + slopeB * slopeB;
      }
    }
    // Where neither has slopes in this direction, they agree.
    const noise = 0.01 * a.data.length;
    return (both + noise) / (energy + noise);
  };
  return Math.min(along(1, 0), along(0, 1));
}

const squash = (slope: number) => slope / (Math.abs(slope) + 3);
