import { deviation, mean, resample, type Plane, type Region } from "./plane.ts";

const MAX_STEPS = 8;
/** In pixels of the target. */
const SETTLED = 0.03;

/**
 * Moves the edges of a region of `scene` until it best shows `target`, by Gauss-Newton steps. It must start within
 * a pixel or two of the target's. Brightness and contrast may differ.
 */
export function align(target: Plane, scene: Plane, start: Region, softness = 1): Region {
  const { width, height, data } = target;
  const [level, contrast] = [mean(target), deviation(target)];
  let region = start;
  for (let step = 0; step < MAX_STEPS; step++) {
    const seen = resample(scene, target, region, softness);
    const seenLevel = mean(seen);
    const gain = contrast / (deviation(seen) + 1e-3);
    const across = new AxisFit();
    const down = new AxisFit();
    for (let y = 1; y < height - 1; y++) {
      for (let x = 1, i = y * width + 1; x < width - 1; x++, i++) {
        const error = data[i]! - level - gain * (seen.data[i]! - seenLevel);
        across.add((data[i + 1]! - data[i - 1]!) / 2, (x + 0.5) / width, error);
        down.add((data[i + width]! - data[i - width]!) / 2, (y + 0.5) / height, error);
      }
    }
    const [left, right] = across.solve();
    const [top, bottom] = down.solve();
    const [unitX, unitY] = [region.width / width, region.height / height];
    region = {
      left: region.left + left * unitX,
      top: region.top + top * unitY,
      width: region.width + (right - left) * unitX,
      height: region.height + (bottom - top) * unitY,
    };
    if (Math.max(Math.abs(left), Math.abs(right), Math.abs(top), Math.abs(bottom)) < SETTLED) break;
  }
  return region;
}

/** Least squares for how far the two edges on one axis should move. */
class AxisFit {
  #startStart = 0;
  #startEnd = 0;
  #endEnd = 0;
  #startError = 0;
  #endError = 0;
  #count = 0;

  add(slope: number, position: number, error: number): void {
    const start = slope * (1 - position);
    const end = slope * position;
    this.#startStart += start * start;
    this.#startEnd += start * end;
    this.#endEnd += end * end;
    this.#startError += start * error;
    this.#endError += end * error;
    this.#count++;
  }

  solve(): [number, number] {
    // Damping holds an edge still where the picture has nothing to align by.
    const damping = 0.03 * (this.#startStart + this.#endEnd) + 0.05 * this.#count + 1e-6;
    const [a, b, c] = [this.#startStart + damping, this.#startEnd, this.#endEnd + damping];
    const limited = (move: number) => Math.min(1, Math.max(-1, (0.8 * move) / (a * c - b * b)));
    return [limited(c * this.#startError - b * this.#endError), limited(a * this.#endError - b * this.#startError)];
  }
}
