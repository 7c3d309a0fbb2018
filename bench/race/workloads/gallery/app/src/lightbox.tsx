import { useEffect, useRef, useState } from "react";
import type { AlbumPhoto } from "./api.ts";

type Props = { photos: readonly AlbumPhoto[]; first: number; onClose: () => void };

export function Lightbox({ photos, first, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [index, setIndex] = useState(first);
  useEffect(() => dialog.current?.showModal(), []);

  const step = (by: number) => setIndex((index + by + photos.length) % photos.length);
  const photo = photos[index]!;
  return (
    <dialog
      ref={dialog}
      onClose={onClose}
      onKeyDown={({ key }) => {
        if (key === "ArrowLeft") step(-1);
        if (key === "ArrowRight") step(1);
      }}
    >
      <img src={photo.url} alt={photo.title} width={photo.width} height={photo.height} />
      <button onClick={() => step(-1)}>Previous</button>
      <button onClick={() => step(1)}>Next</button>
      <button onClick={() => dialog.current?.close()}>Close</button>
    </dialog>
  );
}
