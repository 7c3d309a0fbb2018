import { seededRandom } from "../random.ts";

export const TEXTURE_SIDE = 2048;

/** Noise with detail at every scale, as in a photograph, so that a decoder has real work to do. */
export function makeTexture(): Float32Array {
  const random = seededRandom("texture");
  const texture = new Float32Array(TEXTURE_SIDE ** 2);
  for (let cell = 256; cell >= 1; cell /= 2) {
    const side = TEXTURE_SIDE / cell + 1;
    const strength = cell ** 0.2;
    const grid = new Float32Array(side ** 2).map(() => random.between(-strength, strength));
    for (let y = 0; y < TEXTURE_SIDE; y++) {
      for (let x = 0; x < TEXTURE_SIDE; x++) {
        const corner = Math.floor(y / cell) * side + Math.floor(x / cell);
        const across = (x % cell) / cell;
        const above = mix(grid[corner]!, grid[corner + 1]!, across);
        const below = mix(grid[corner + side]!, grid[corner + side + 1]!, across);
        texture[y * TEXTURE_SIDE + x]! += mix(above, below, (y % cell) / cell);
      }
    }
  }
  return texture;
}

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
