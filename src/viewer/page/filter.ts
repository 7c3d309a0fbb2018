import type { ImageType } from "../../images/types.ts";
import type { Picture } from "./collection.ts";
import { count, fileSize, megapixels } from "./wording.ts";

/** Bounds on width divided by height, as --aspect has them. */
export const SHAPES = {
  any: [0, Infinity],
  landscape: [1.02, Infinity],
  portrait: [0, 0.98],
  square: [0.98, 1.02],
} as const;
export type Shape = keyof typeof SHAPES;

const LENGTHS = stepsOf([10, 12.5, 16, 20, 25, 32, 40, 50, 64, 80], 32, 12_500);
const AMOUNTS = stepsOf([10, 16, 25, 40, 64], 1000, 1e8);
const pixels = (length: number): string => `${count(length)} px`;

/** What a minimum can be set on, by the ending of its flag. */
export const MEASURES = {
  width: { name: "Width", unit: "px", steps: LENGTHS, say: pixels, of: ({ width }: Picture) => width },
  height: { name: "Height", unit: "px", steps: LENGTHS, say: pixels, of: ({ height }: Picture) => height },
  area: {
    name: "Area",
    unit: "px²",
    steps: AMOUNTS,
    say: megapixels,
    of: ({ width, height }: Picture) => width * height,
  },
  bytes: { name: "File", unit: "bytes", steps: AMOUNTS, say: fileSize, of: ({ bytes }: Picture) => bytes },
};
export type Measure = keyof typeof MEASURES;

export type Filter = {
  readonly least: Readonly<Partial<Record<Measure, number>>>;
  readonly shape: Shape;
  /** Empty is every type. */
  readonly types: readonly ImageType[];
};

export const NO_FILTER: Filter = { least: {}, shape: "any", types: [] };

export function applyFilter(pictures: readonly Picture[], filter: Filter): Picture[] {
  const [min, max] = SHAPES[filter.shape];
  const minimums = minimumsOf(filter).map(([measure, least]) => ({ of: MEASURES[measure].of, least }));
  return pictures.filter((picture) => {
    const shape = picture.width / picture.height;
    if (!(shape >= min && shape <= max)) return false;
    if (filter.types.length > 0 && !filter.types.includes(picture.type)) return false;
    return minimums.every(({ of, least }) => of(picture) >= least);
  });
}

/** The options that make a crawl or an export choose the same pictures. */
export function flagsOf(filter: Filter): string[] {
  return [
    ...minimumsOf(filter).map(([measure, least]) => `--min-${measure} ${least}`),
    ...(filter.shape === "any" ? [] : [`--aspect ${filter.shape}`]),
    ...(filter.types.length === 0 ? [] : [`--types ${filter.types.join()}`]),
  ];
}

function minimumsOf({ least }: Filter): [Measure, number][] {
  return (Object.entries(least) as [Measure, number][]).filter(([, value]) => value > 0);
}

/** Zero, then round numbers that are evenly spaced on a log scale. */
function stepsOf(decade: readonly number[], from: number, to: number): number[] {
  const all = Array.from({ length: 8 }, (_, power) => decade.map((step) => step * 10 ** power)).flat();
  return [0, ...all.filter((step) => step >= from && step <= to)];
}
