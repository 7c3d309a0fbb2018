// A holiday let: five pictures, and a button that opens them all in React Image Gallery, with larger files for full screen.
import { defineSite, html, jsonAttribute } from "../../kit/index.ts";

export default defineSite({
  start: "/rooms/4471",
  async build(site) {
    const photos = site.photos(14).map((photo) => ({
      thumbnail: photo.cropped(250, 150),
      original: photo.scaled(1000),
      fullscreen: photo.full(),
      originalAlt: photo.title,
    }));
    site.json("/api/rooms/4471/photos", photos);
    const head = await site.bundle(`
      import { useState } from "react";
      import { createRoot } from "react-dom/client";
      import ImageGallery from "react-image-gallery";
      import "react-image-gallery/styles/image-gallery.css";
      function Photos({ previews }) {
        const [items, setItems] = useState();
        const open = () => fetch("/api/rooms/4471/photos").then((r) => r.json()).then(setItems);
        if (items) return <ImageGallery items={items} lazyLoad showPlayButton={false} useBrowserFullscreen={false} />;
        return <>
          <div className="grid">{previews.map((src) => <img key={src} src={src} alt="" onClick={open} />)}</div>
          <button type="button" onClick={open}>Show all 14 photos</button>
        </>;
      }
      const root = document.getElementById("photos");
      createRoot(root).render(<Photos {...JSON.parse(root.dataset.props)} />);`);
    site.page(
      "/rooms/4471",
      html`<div
          id="photos"
          data-props="${jsonAttribute({ previews: photos.slice(0, 5).map((photo) => photo.original) })}"
        ></div>
        <form method="post" action="/book"><button>Reserve</button></form>
        ${site.furniture.comments()}`,
      { title: "Cabin by the loch", head },
    );
    site.page("/", '<a href="/rooms/4471">Cabin by the loch</a>');
  },
  async tour(visitor) {
    await visitor.click("text=Show all");
    await visitor.click(".image-gallery-fullscreen-button");
    await visitor.keepClicking(".image-gallery-right-nav", 13);
  },
});
