import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { AboutPage } from "./about-page.tsx";
import { AlbumPage, loadAlbum } from "./album-page.tsx";
import { AlbumsPage } from "./albums-page.tsx";
import { Layout } from "./layout.tsx";

const router = createBrowserRouter([
  {
    Component: Layout,
    hydrateFallbackElement: <p className="status">Loading…</p>,
    children: [
      { index: true, Component: AlbumsPage },
      { path: "albums/:slug", Component: AlbumPage, loader: loadAlbum },
      { path: "about", Component: AboutPage },
    ],
  },
]);

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
);
