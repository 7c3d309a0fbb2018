// React Router with history routes. The server sends one empty shell; a picture's own route fetches its original.
import { defineSite } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const head = await site.bundle(`
      import { createRoot } from "react-dom/client";
      import { createBrowserRouter, Link, useLoaderData } from "react-router";
      import { RouterProvider } from "react-router/dom";
      function Index() {
        return <div className="grid">
          {useLoaderData().map(({ id, title, preview }) => <Link key={id} to={"/photo/" + id}><img src={preview} alt={title} /></Link>)}
        </div>;
      }
      function Detail() {
        const { title, image } = useLoaderData();
        return <><Link to="/">All photographs</Link><h2>{title}</h2><img className="wide" src={image} alt={title} /></>;
      }
      const router = createBrowserRouter([
        { path: "/", Component: Index, loader: () => fetch("/api/photos") },
        { path: "/photo/:id", Component: Detail, loader: ({ params }) => fetch("/api/photos/" + params.id) },
      ]);
      createRoot(document.getElementById("root")).render(<RouterProvider router={router} />);`);
    const shell = (url: string) => site.page(url, '<div id="root"></div>', { head });
    const index = site.photos(12).map((photo) => {
      shell(`/photo/${photo.id}`);
      site.json(`/api/photos/${photo.id}`, { title: photo.title, image: photo.full() });
      return { id: photo.id, title: photo.title, preview: photo.cropped(320, 240) };
    });
    shell("/");
    site.json("/api/photos", index);
  },
  tour: (visitor) => visitor.openEach(".grid a", "img.wide", "back"),
});
