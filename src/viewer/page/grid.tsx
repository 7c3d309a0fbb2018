import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PageLabel } from "../protocol.ts";
import { useAnswer } from "./api.ts";
import type { Picture } from "./collection.ts";
import { type Arrangement, firstRow, HEADING_HEIGHT, indexBelow, justify, type Row, tilesOf } from "./layout.ts";
import { WebLink } from "./parts.tsx";
import { useViewport } from "./viewport.ts";
import { count, withoutScheme } from "./wording.ts";

/** Drawn beyond each edge of the window, in pixels. */
const MARGIN = 300;
const ROWS_PER_PAGE = 4;

type Props = {
  readonly arrangement: Arrangement;
  /** The picture that takes the keyboard's focus. Each new object moves the focus to it. */
  readonly cursor: { readonly id: number } | undefined;
  readonly onMove: (picture: Picture) => void;
  readonly onOpen: (picture: Picture) => void;
};

/** Only the rows in sight are in the page, so its cost does not grow with the collection. */
export function Grid({ arrangement, cursor, onMove, onOpen }: Props) {
  const { pictures } = arrangement;
  const element = useRef<HTMLDivElement>(null);
  const { width, top, bottom } = useViewport(element);
  const rows = useMemo(() => (width > 0 ? justify(arrangement, width) : []), [arrangement, width]);
  const current = useMemo(
    () =>
      Math.max(
        0,
        pictures.findIndex(({ id }) => id === cursor?.id),
      ),
    [pictures, cursor],
  );

  const inSight = rows.slice(
    firstRow(rows, (row) => row.top + row.height > top - MARGIN),
    firstRow(rows, (row) => row.top > bottom + MARGIN),
  );
  // The focus would be lost with its tile.
  const focusRow = rows[firstRow(rows, ({ end }) => end > current)];
  const drawn = [...new Set(focusRow ? [...inSight, focusRow] : inSight)].sort((a, b) => a.top - b.top);
  const tiles = drawn.flatMap((row) => tilesOf(row, pictures));
  const headed = inSight.filter(({ heading }) => heading);
  const labels = useAnswer("labels", idsQuery(tiles.map(({ picture }) => picture.id)), { delay: 20 }).value;
  const headings = useAnswer("headings", idsQuery(headed.map(({ heading }) => heading!.page)), { delay: 20 }).value;

  useLayoutEffect(() => {
    const tile = cursor && element.current!.querySelector<HTMLElement>("button[tabindex='0']");
    tile?.focus({ preventScroll: true });
    tile?.scrollIntoView({ block: "nearest" });
  }, [cursor]);

  function onKeyDown(event: KeyboardEvent): void {
    const below = (down: number) => indexBelow(rows, pictures, current, down);
    const moves: Record<string, number> = {
      ArrowLeft: current - 1,
      ArrowRight: current + 1,
      ArrowUp: below(-1),
      ArrowDown: below(1),
      PageUp: below(-ROWS_PER_PAGE),
      PageDown: below(ROWS_PER_PAGE),
      Home: 0,
      End: pictures.length - 1,
    };
    const picture = pictures[moves[event.key] ?? -1];
    if (!picture || event.altKey || event.metaKey) return;
    event.preventDefault();
    onMove(picture);
  }

  const last = rows.at(-1);
  return (
    <div
      class="grid"
      role="group"
      aria-label="Pictures"
      ref={element}
      style={{ height: `${last ? last.top + last.height : 0}px` }}
      onKeyDown={onKeyDown}
    >
      {tiles.map((tile) => (
        <Tile
          key={tile.picture.id}
          {...tile}
          label={labels?.[tile.picture.id]}
          isCurrent={tile.index === current}
          onOpen={onOpen}
        />
      ))}
      {headed.map((row) => (
        <Heading key={`page ${row.heading!.page}`} row={row} label={headings?.[row.heading!.page]} />
      ))}
    </div>
  );
}

function idsQuery(ids: readonly number[]): { ids: string } | undefined {
  return ids.length > 0 ? { ids: ids.join() } : undefined;
}

type TileProps = ReturnType<typeof tilesOf>[number] & Pick<Props, "onOpen"> & { label?: string; isCurrent: boolean };

function Tile({ picture, index, left, top, width, height, label, isCurrent, onOpen }: TileProps) {
  const [state, setState] = useState<"loading" | "loaded" | "broken">("loading");
  const image = useRef<HTMLImageElement>(null);
  // A browser goes on loading an image that has left the page, and those in sight would wait behind it.
  useLayoutEffect(() => {
    const { current } = image;
    return () => current?.removeAttribute("src");
  }, []);
  return (
    <button
      class={`tile ${state}`}
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
      tabIndex={isCurrent ? 0 : -1}
      aria-label={label ?? `Picture ${index + 1}`}
      onClick={() => onOpen(picture)}
    >
      <img
        ref={image}
        src={`/thumbnail/${picture.id}`}
        alt=""
        decoding="async"
        onLoad={() => setState("loaded")}
        onError={() => setState("broken")}
      />
      {state === "broken" && <span class="no-preview">No preview</span>}
      <span class="tile-words">
        <bdi>{label}</bdi>
        <small>
          {picture.width} × {picture.height}
        </small>
      </span>
    </button>
  );
}

function Heading({ row: { top, heading }, label }: { row: Row; label: PageLabel | undefined }) {
  return (
    <h2 class="heading" style={{ top: `${top - HEADING_HEIGHT}px`, height: `${HEADING_HEIGHT}px` }}>
      <bdi>{label && (label.title || withoutScheme(label.url))}</bdi>
      <small>{count(heading!.end - heading!.start, "picture")}</small>
      {label && <WebLink url={label.url} />}
    </h2>
  );
}
