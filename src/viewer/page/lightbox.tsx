import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "./api.ts";
import type { Picture } from "./collection.ts";
import { DetailsPanel } from "./details.tsx";
import { IconButton, Notice } from "./parts.tsx";
import { count } from "./wording.ts";

const SLIDE_MS = 3000;
const SWIPE_PIXELS = 50;

type Props = { pictures: readonly Picture[]; index: number; onMove: (picture: Picture) => void; onClose: () => void };

export function Lightbox({ pictures, index, onMove, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  const [isZoomed, setZoomed] = useState(false);
  const [hasDetails, setHasDetails] = useState(true);
  const picture = pictures[index]!;
  const [previous, next] = [pictures.at(index - 1)!, pictures[index + 1] ?? pictures[0]!];
  const answer = useAnswer("details", { id: picture.id });
  const details = answer.isCurrent ? answer.value : undefined;

  useLayoutEffect(() => dialog.current!.showModal(), []);
  // So that it is at hand when its turn comes.
  useEffect(() => {
    new Image().src = sourceOf(next);
  }, [next]);
  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => onMove(next), SLIDE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, next]);

  const actions = {
    ArrowLeft: () => onMove(previous),
    ArrowRight: () => onMove(next),
    Home: () => onMove(pictures[0]!),
    End: () => onMove(pictures.at(-1)!),
    s: () => setPlaying(!isPlaying),
    z: () => setZoomed(!isZoomed),
    i: () => setHasDetails(!hasDetails),
  };
  // On the window, as the focus falls out of the dialog when the link that had it goes with its picture.
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const isPanning = isZoomed && key.startsWith("Arrow");
      if (!(key in actions) || isPanning || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[key as keyof typeof actions]();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  // The dialog's own close event comes late, and would take the focus from wherever the next key had put it.
  function close(): void {
    dialog.current!.close();
    onClose();
  }

  const touchedAt = useRef(0);
  function onTouchEnd({ changedTouches, touches }: TouchEvent): void {
    const distance = changedTouches[0]!.clientX - touchedAt.current;
    const isSwipe =
      !isZoomed && touches.length === 0 && visualViewport?.scale === 1 && Math.abs(distance) > SWIPE_PIXELS;
    if (isSwipe) onMove(distance > 0 ? previous : next);
  }

  return (
    <dialog class="lightbox" aria-label="Picture" ref={dialog} onCancel={close}>
      <header>
        <span role="status">
          {count(index + 1)} of {count(pictures.length)}
        </span>
        <IconButton icon={isPlaying ? "pause" : "play"} label="Slide show (S)" isOn={isPlaying} onClick={actions.s} />
        <IconButton icon="zoom" label="Real size (Z)" isOn={isZoomed} onClick={actions.z} />
        <IconButton icon="details" label="Details (I)" isOn={hasDetails} onClick={actions.i} />
        <IconButton icon="close" label="Close (Esc)" onClick={close} />
      </header>
      <div
        class="stage"
        onTouchStart={({ touches }) => (touchedAt.current = touches[0]!.clientX)}
        onTouchEnd={onTouchEnd}
      >
        <Enlarged key={picture.id} picture={picture} alt={details?.alt ?? ""} isZoomed={isZoomed} onClick={actions.z} />
        <IconButton icon="previous" label="Previous (←)" onClick={actions.ArrowLeft} />
        <IconButton icon="next" label="Next (→)" onClick={actions.ArrowRight} />
      </div>
      {hasDetails && <DetailsPanel picture={picture} details={details} />}
    </dialog>
  );
}

function sourceOf({ id, type }: Picture): string {
  return type === "tiff" ? `/large/${id}` : `/file/${id}`;
}

type EnlargedProps = { picture: Picture; alt: string; isZoomed: boolean; onClick: () => void };

function Enlarged({ picture, alt, isZoomed, onClick }: EnlargedProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [isBroken, setBroken] = useState(false);
  useLayoutEffect(() => {
    const box = frame.current!;
    box.scrollTo((box.scrollWidth - box.clientWidth) / 2, (box.scrollHeight - box.clientHeight) / 2);
    // The arrow keys scroll whatever has the focus.
    if (isZoomed) box.focus();
  }, [isZoomed]);
  return (
    <div class={isZoomed ? "frame zoomed" : "frame"} ref={frame} tabIndex={-1} autofocus>
      {isBroken ? (
        <Notice title="This picture cannot be shown">
          <p>
            Its file has been moved, or this browser cannot show {picture.type.toUpperCase()}. Look for it in the
            collection's folder.
          </p>
        </Notice>
      ) : (
        <img
          src={sourceOf(picture)}
          alt={alt}
          width={picture.width}
          height={picture.height}
          onClick={onClick}
          onError={() => setBroken(true)}
        />
      )}
    </div>
  );
}
