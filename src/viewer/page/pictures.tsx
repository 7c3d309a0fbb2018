import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Pulse } from "../protocol.ts";
import { useAnswer, useBeat } from "./api.ts";
import type { Picture } from "./collection.ts";
import { applyFilter, NO_FILTER } from "./filter.ts";
import { Filters } from "./filters.tsx";
import { Grid } from "./grid.tsx";
import { arrange, type Grouping, GROUPINGS, type Order, ORDERS } from "./layout.ts";
import { Lightbox } from "./lightbox.tsx";
import { Choice, IconButton, Notice } from "./parts.tsx";
import { count, fileSize } from "./wording.ts";

export function Pictures({ pictures, pulse }: { pictures: readonly Picture[]; pulse: Pulse }) {
  const [text, setText] = useState("");
  const [filter, setFilter] = useState(NO_FILTER);
  const [order, setOrder] = useState<Order>("saved");
  const [grouping, setGrouping] = useState<Grouping>("none");
  const [hasFilters, setHasFilters] = useState(() => matchMedia("(width > 52rem)").matches);
  const [cursor, setCursor] = useState<{ id: number }>();
  const [isLeavingSearch, setLeavingSearch] = useState(false);
  const [opened, setOpened] = useState<Picture>();

  const search = useAnswer("search", text.trim() ? { text } : undefined, {
    delay: 180,
    refresh: useBeat(pulse.running),
  });
  const found = useMemo(() => {
    const ids = search.value && new Set(search.value);
    return ids ? pictures.filter(({ id }) => ids.has(id)) : pictures;
  }, [pictures, search.value]);
  const arrangement = useMemo(
    () => arrange(applyFilter(found, filter), order, grouping),
    [found, filter, order, grouping],
  );
  const shown = arrangement.pictures;
  const bytes = useMemo(() => shown.reduce((sum, picture) => sum + picture.bytes, 0), [shown]);
  const openedAt = opened ? shown.indexOf(opened) : -1;
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [text, filter, order, grouping]);
  useEffect(() => {
    if (!isLeavingSearch || !search.isCurrent) return;
    setLeavingSearch(false);
    if (shown[0]) setCursor({ id: shown[0].id });
  }, [isLeavingSearch, search.isCurrent]);
  // A better version may replace the picture that is open.
  useEffect(() => {
    if (openedAt < 0) setOpened(undefined);
  }, [openedAt]);

  function close(): void {
    setCursor({ id: opened!.id });
    setOpened(undefined);
  }
  function showAll(): void {
    setText("");
    setFilter(NO_FILTER);
  }

  return (
    <div class="pictures">
      <div class="toolbar">
        <IconButton icon="filters" label="Filters" isOn={hasFilters} onClick={() => setHasFilters(!hasFilters)} />
        <Search text={text} onChange={setText} onDone={() => setLeavingSearch(true)} />
        <p role="status" class="tally">
          {shown.length < pictures.length && `${count(shown.length)} of `}
          {count(pictures.length, "picture")} · {fileSize(bytes)}
        </p>
        <Choice label="Grouping" options={GROUPINGS} value={grouping} onChange={setGrouping} />
        <Choice label="Order" options={ORDERS} value={order} onChange={setOrder} />
      </div>
      {hasFilters && <Filters pictures={found} filter={filter} onChange={setFilter} />}
      <main>
        {search.problem && <p role="alert">{search.problem}</p>}
        {shown.length === 0 && (
          <Notice title="No picture matches">
            <p>
              Try fewer words or looser filters. What was never saved is under <a href="#activity">Activity</a>.
            </p>
            <button class="text-button" onClick={showAll}>
              Show all pictures
            </button>
          </Notice>
        )}
        <Grid arrangement={arrangement} cursor={cursor} onMove={({ id }) => setCursor({ id })} onOpen={setOpened} />
      </main>
      {openedAt >= 0 && <Lightbox pictures={shown} index={openedAt} onMove={setOpened} onClose={close} />}
    </div>
  );
}

function Search({ text, onChange, onDone }: { text: string; onChange: (text: string) => void; onDone: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target === input.current) return;
      event.preventDefault();
      input.current!.select();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <input
      type="search"
      ref={input}
      aria-label="Search"
      aria-keyshortcuts="/"
      placeholder="Search alt text, titles and URLs"
      value={text}
      onInput={(event) => onChange(event.currentTarget.value)}
      onKeyUp={({ key }) => key === "Enter" && onDone()}
    />
  );
}
