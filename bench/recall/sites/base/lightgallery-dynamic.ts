// lightGallery's dynamic mode: each album is a cover whose slides are fetched when it is clicked.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const covers = inGroupsOf(6, site.photos(18)).map((album, n) => {
      site.json(
        `/api/albums/${n + 1}`,
        album.map((photo) => ({ src: photo.full(), thumb: photo.cropped(100, 80), subHtml: photo.title })),
      );
      return html`<figure data-album="${n + 1}">
        <img src="${album[0]!.cropped(400, 300)}" alt="" />
        <figcaption>Week ${n + 1}</figcaption>
      </figure>`;
    });
    site.page(
      "/",
      html`<div class="grid">${covers}</div>
        ${site.library("lightgallery/lightgallery.umd.js", "lightgallery/plugins/thumbnail/lg-thumbnail.umd.js")}
        <script>
          for (const cover of document.querySelectorAll("[data-album]")) {
            let gallery;
            cover.addEventListener("click", async () => {
              const dynamicEl = await (await fetch("/api/albums/" + cover.dataset.album)).json();
              gallery ??= lightGallery(cover, { dynamic: true, dynamicEl, plugins: [lgThumbnail], speed: 300 });
              gallery.openGallery(0);
            });
          }
        </script>`,
      { head: site.library("lightgallery/css/lightgallery-bundle.css") },
    );
  },
  async tour(visitor) {
    for (const album of [1, 2, 3]) await visitor.stepThrough(`[data-album="${album}"]`, ".lg-current .lg-image", 5);
  },
});
