// lightGallery with its thumbnail and zoom plugins. The anchors have `data-src` and no `href`; the images are on a second host.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const items = site.photos(15).map(
      (photo) =>
        html`<a
          data-lg-size="${photo.width}-${photo.height}"
          data-src="${photo.full(`${site.otherOrigin}/photo-${photo.id}?q=80`)}"
          data-sub-html="${photo.title}"
        >
          <img src="${photo.scaled(240, `${site.otherOrigin}/photo-${photo.id}?w=240&q=80`)}" alt="${photo.title}" />
        </a>`,
    );
    const head = await site.bundle(`
      import lightGallery from "lightgallery";
      import lgThumbnail from "lightgallery/plugins/thumbnail";
      import lgZoom from "lightgallery/plugins/zoom";
      lightGallery(document.getElementById("lightgallery"), { plugins: [lgZoom, lgThumbnail], speed: 300 });`);
    site.page(
      "/",
      html`${site.furniture.advert()}
        <div id="lightgallery" class="grid">${items}</div>`,
      {
        head: site.library("lightgallery/css/lightgallery-bundle.css") + head,
      },
    );
  },
  tour: (visitor) => visitor.stepThrough("#lightgallery a", ".lg-current .lg-image", 14),
});
