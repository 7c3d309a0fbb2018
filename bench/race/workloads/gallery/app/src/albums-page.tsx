import { Link } from "react-router";
import type { Album } from "./api.ts";
import { Thumbnail } from "./thumbnail.tsx";
import { useInfiniteList } from "./use-infinite-list.tsx";

export function AlbumsPage() {
  const { items, sentinel } = useInfiniteList<Album>("/albums");
  return (
    <>
      <h1>Albums</h1>
      <ul className="grid">
        {items.map((album) => (
          <li key={album.slug}>
            <Link to={`/albums/${album.slug}`} className="album-card">
              <Thumbnail src={album.coverUrl} alt="" />
              <h2>{album.title}</h2>
              <small>{album.photoCount} photos</small>
            </Link>
          </li>
        ))}
      </ul>
      {sentinel}
    </>
  );
}
