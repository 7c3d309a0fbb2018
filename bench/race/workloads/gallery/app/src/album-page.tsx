import { type LoaderFunctionArgs, useLoaderData } from "react-router";
import { type Album, getJson } from "./api.ts";
import { PhotoGrid } from "./photo-grid.tsx";

export const loadAlbum = ({ params, request }: LoaderFunctionArgs): Promise<Album> =>
  getJson(`/albums/${params.slug}`, request.signal);

export function AlbumPage() {
  const album = useLoaderData<typeof loadAlbum>();
  return (
    <>
      <title>{`${album.title} · Uplands`}</title>
      <h1>{album.title}</h1>
      <p>{album.description}</p>
      <PhotoGrid key={album.slug} slug={album.slug} />
    </>
  );
}
