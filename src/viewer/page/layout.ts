import type { Picture } from "./collection.ts";

export const ORDERS = {
  saved: { name: "As saved", compare: undefined },
  newest: { name: "Newest first", compare: (a: Picture, b: Picture) => b.id - a.id },
  largest: { name: "Largest first", compare: (a: Picture, b: Picture) => b.width * b.height - a.width * a.height },
};
export const GROUPINGS = { none: { name: "No groups" }, gallery: { name: "By gallery" }, page: { name: "By page" } };
export type Order = keyof typeof ORDERS;
export type Grouping = keyof typeof GROUPINGS;

/** The pictures from `start` up to `end`. With no grouping there is one, whose page is 0. */
export type Group = { readonly page: number; readonly start: number; readonly end: number };
export type Arrangement = { readonly pictures: readonly Picture[]; readonly groups: readonly Group[] };
export type Row = { start: number; end: number; top: number; height: number; heading: Group | undefined };

const GAP = 6;
export const HEADING_HEIGHT = 54;

export function arrange(chosen: readonly Picture[], order: Order, grouping: Grouping): Arrangement {
  const { compare } = ORDERS[order];
  const sorted = compare ? chosen.toSorted(compare) : chosen;
  if (grouping === "none") return { pictures: sorted, groups: [{ page: 0, start: 0, end: sorted.length }] };
  const [pictures, groups]: [Picture[], Group[]] = [[], []];
  const byPage = [...Map.groupBy(sorted, (picture) => picture[grouping])];
  for (const [page, members] of compare ? byPage : byPage.toSorted(([a], [b]) => a - b)) {
    groups.push({ page, start: pictures.length, end: pictures.length + members.length });
    for (const picture of compare ? members : members.sort((a, b) => a.position - b.position)) pictures.push(picture);
  }
  return { pictures, groups };
}

/** A very long or very tall picture is cropped, so that it does not spoil its row. */
function shapeOf({ width, height }: Picture): number {
  return Math.min(3.2, Math.max(0.45, width / height));
}

/** Fills each row to `width`, with as many pictures as bring its height nearest to a comfortable one. */
export function justify({ pictures, groups }: Arrangement, width: number): Row[] {
  const target = Math.min(200, Math.max(110, width / 5.5));
  const rows: Row[] = [];
  let top = 0;
  for (const group of groups) {
    for (let start = group.start; start < group.end;) {
      let [end, shapes, height] = [start, 0, Infinity];
      while (end < group.end && height > target) {
        shapes += shapeOf(pictures[end]!);
        const next = (width - GAP * (end - start)) / shapes;
        if (target / next > height / target && end > start) break;
        [height, end] = [next, end + 1];
      }
      if (end === group.end && height > target * 1.35) height = target;
      const heading = group.page !== 0 && start === group.start ? group : undefined;
      if (heading) top += HEADING_HEIGHT;
      rows.push({ start, end, top, height, heading });
      [top, start] = [top + height + GAP, end];
    }
  }
  return rows;
}

/** The index of the first row that passes `test`, which must hold for every row after it. */
export function firstRow(rows: readonly Row[], test: (row: Row) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(rows[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function tilesOf({ start, end, top, height }: Row, pictures: readonly Picture[]) {
  let next = 0;
  return pictures.slice(start, end).map((picture, offset) => {
    const [left, width] = [next, shapeOf(picture) * height];
    next += width + GAP;
    return { picture, index: start + offset, left, top, width, height };
  });
}

/** The picture that lies `down` rows from the one at `index`, and nearest to straight below it. */
export function indexBelow(rows: readonly Row[], pictures: readonly Picture[], index: number, down: number): number {
  const at = firstRow(rows, ({ end }) => end > index);
  const { left, width } = tilesOf(rows[at]!, pictures).find((tile) => tile.index === index)!;
  const tiles = tilesOf(rows[Math.min(rows.length - 1, Math.max(0, at + down))]!, pictures);
  return (tiles.find((tile) => tile.left + tile.width + GAP > left + width / 2) ?? tiles.at(-1)!).index;
}
