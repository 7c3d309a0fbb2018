// baguetteBox's responsive images: the link is a middle size, and `data-at-1920` is the original.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const links = site.photos(10).map((photo) => {
      const small = photo.scaled(400, `/img/thumbs/${photo.slug}.jpg`);
      const medium = photo.scaled(1000, `/img/medium/${photo.slug}.jpg`);
      return html`<a
        href="${medium}"
        data-at-450="${small}"
        data-at-1024="${medium}"
        data-at-1920="${photo.full(`/img/big/${photo.slug}.jpg`)}"
      >
        <img src="${small}" alt="${photo.title}" />
      </a>`;
    });
    site.page(
      "/",
      html`<div class="grid gallery">${links}</div>
        <script>
          window.addEventListener("load", () => baguetteBox.run(".gallery"));
        </script>`,
      { head: site.library("baguettebox.js/dist/baguetteBox.min.css", "baguettebox.js/dist/baguetteBox.min.js") },
    );
  },
  tour: (visitor) => visitor.stepThrough(".gallery a", "#baguetteBox-slider img", 9),
});
