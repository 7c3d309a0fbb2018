// Flickity, set up from HTML, with lazily loaded cells.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const cells = site.photos(11).map(
      (photo) =>
        html`<div style="width: 80%; height: 480px; margin-right: 10px; text-align: center">
          <img
            data-flickity-lazyload="${photo.full()}"
            alt="${photo.title}"
            style="max-width: 100%; max-height: 100%"
          />
        </div>`,
    );
    site.page(
      "/",
      html`<div data-flickity='{ "lazyLoad": true }'>${cells}</div>
        ${site.furniture.comments()} ${site.library("flickity/dist/flickity.pkgd.min.js")}`,
      { head: site.library("flickity/dist/flickity.min.css") },
    );
  },
  tour: (visitor) => visitor.keepClicking(".flickity-prev-next-button.next"),
});
