// Viewer.js with a `url` function: the originals' addresses are computed, and appear nowhere in the page.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const items = site.photos(9).map((photo) => {
      photo.full(`/plates/${photo.slug}--scan.jpg`);
      return html`<li>
        <img src="${photo.cropped(320, 240, `/plates/${photo.slug}--tile.jpg`)}" alt="${photo.title}" />
      </li>`;
    });
    site.page(
      "/",
      html`<ul id="images" class="grid">
          ${items}
        </ul>
        ${site.library("viewerjs/dist/viewer.min.js")}
        <script>
          new Viewer(document.getElementById("images"), { url: (image) => image.src.replace("--tile", "--scan") });
        </script>`,
      { title: "Plates", head: site.library("viewerjs/dist/viewer.min.css") },
    );
  },
  tour: (visitor) => visitor.stepThrough("#images img", ".viewer-canvas img", 8),
});
