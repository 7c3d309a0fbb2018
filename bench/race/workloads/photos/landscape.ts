import { type Random, seededRandom } from "../random.ts";
import { makeTexture, TEXTURE_SIDE } from "./texture.ts";

export const WIDTH = 1200;
export const HEIGHT = 800;

/** Sets the file size: raise it for larger JPEGs. */
const ROUGHNESS = 10;

type Layer = {
  readonly skyline: Float32Array;
  readonly colour: readonly [number, number, number];
  readonly roughness: number;
  readonly textureOffset: number;
};

let sharedTexture: Float32Array | undefined;

/** RGB pixels of hills under a sky. Shapes and colours both vary, so no two look alike even when tiny. */
export function paintLandscape(seed: string): Uint8ClampedArray {
  const texture = (sharedTexture ??= makeTexture());
  const layers = planLayers(seededRandom(seed));
  const pixels = new Uint8ClampedArray(WIDTH * HEIGHT * 3);
  for (let y = 0, out = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      let nearest = layers.length - 1;
      while (y < layers[nearest]!.skyline[x]!) nearest--;
      const { skyline, colour, roughness, textureOffset } = layers[nearest]!;
      const light = texture[textureOffset + y * TEXTURE_SIDE + x]! * roughness + (y - skyline[x]!) * 0.12;
      pixels[out++] = colour[0] + light;
      pixels[out++] = colour[1] + light;
      pixels[out++] = colour[2] + light * 0.8;
    }
  }
  return pixels;
}

function planLayers(random: Random): Layer[] {
  const textureOffset = (): number =>
    random.integer(0, TEXTURE_SIDE - HEIGHT) * TEXTURE_SIDE + random.integer(0, TEXTURE_SIDE - WIDTH);
  const sky: Layer = {
    skyline: new Float32Array(WIDTH),
    colour: [random.between(80, 220), random.between(120, 190), random.between(150, 240)],
    roughness: 2,
    textureOffset: textureOffset(),
  };
  const hills = [0.35, 0.5, 0.65, 0.82].map((depth): Layer => {
    const haze = (1 - depth) * 90;
    return {
      skyline: planSkyline(random, HEIGHT * (depth + random.between(-0.12, 0.12))),
      colour: [haze + random.between(10, 120), haze + random.between(30, 110), haze + random.between(0, 80)],
      roughness: ROUGHNESS * (0.4 + depth),
      textureOffset: textureOffset(),
    };
  });
  return [sky, ...hills];
}

function planSkyline(random: Random, level: number): Float32Array {
  const waves = [400, 170, 70, 30, 12, 5].map((length) => ({
    length: length * random.between(0.7, 1.3),
    height: length * random.between(0.1, 0.35),
    phase: random.between(0, 2 * Math.PI),
  }));
  return new Float32Array(WIDTH).map((_, x) =>
    waves.reduce((y, { length, height, phase }) => y + height * Math.sin(x / length + phase), level),
  );
}
