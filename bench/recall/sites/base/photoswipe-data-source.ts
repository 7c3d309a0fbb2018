// PhotoSwipe without markup: the page shows one cover, and a button fetches the slides.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const photos = site.photos(10);
    site.json(
      "/api/listing/slides",
      photos.map((photo) => ({ src: photo.full(), width: photo.width, height: photo.height, alt: photo.title })),
    );
    const head = await site.bundle(`
      import PhotoSwipeLightbox from "photoswipe/lightbox";
      import "photoswipe/style.css";
      const lightbox = new PhotoSwipeLightbox({ pswpModule: () => import("photoswipe") });
      lightbox.init();
      for (const opener of document.querySelectorAll(".opens-gallery")) {
        opener.onclick = async () => lightbox.loadAndOpen(0, await (await fetch("/api/listing/slides")).json());
      }`);
    site.page(
      "/",
      html`<img
          class="wide opens-gallery"
          src="${photos[0]!.cropped(1000, 500)}"
          alt="View from the cabin"
          style="cursor: pointer"
        />
        <p><button type="button" class="opens-gallery">Show all 10 photos</button></p>
        ${site.furniture.comments()}`,
      { title: "Cabin for four", head },
    );
  },
  tour: (visitor) => visitor.stepThrough("button.opens-gallery", "img.pswp__img", 9),
});
