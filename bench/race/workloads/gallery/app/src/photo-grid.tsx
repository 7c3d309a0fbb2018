import { useState } from "react";
import type { AlbumPhoto } from "./api.ts";
import { Lightbox } from "./lightbox.tsx";
import { Thumbnail } from "./thumbnail.tsx";
import { useInfiniteList } from "./use-infinite-list.tsx";

export function PhotoGrid({ slug }: { slug: string }) {
  const { items, sentinel } = useInfiniteList<AlbumPhoto>(`/albums/${slug}/photos`);
  const [opened, setOpened] = useState<number | null>(null);
  return (
    <>
      <ul className="grid">
        {items.map((photo, index) => (
          <li key={photo.id}>
            <a
              href={photo.url}
              className="photo-card"
              onClick={(event) => {
                if (event.metaKey || event.ctrlKey) return;
                event.preventDefault();
                setOpened(index);
              }}
            >
              <Thumbnail src={photo.thumbnailUrl} alt={photo.title} />
              <small>{photo.title}</small>
            </a>
          </li>
        ))}
      </ul>
      {sentinel}
      {opened !== null && <Lightbox photos={items} first={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
