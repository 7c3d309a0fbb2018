// GLightbox behind a consent dialog. The second gallery is given to the script, and has no thumbnails.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const links = site.photos(9).map(
      (photo) =>
        html`<a href="${photo.full(`/img/large/${photo.slug}.jpg`)}" class="glightbox" data-gallery="walks">
          <img src="${photo.cropped(300, 300, `/img/small/${photo.slug}.jpg`)}" alt="${photo.title}" />
        </a>`,
    );
    const elements = site.photos(5).map((photo) => ({ href: photo.full(), type: "image", title: photo.title }));
    site.page(
      "/",
      html`<div class="grid">${links}</div>
        <p><button type="button" id="out-takes">See the out-takes</button></p>
        ${site.library("glightbox/dist/js/glightbox.min.js")}
        <script>
          GLightbox({ touchNavigation: true, loop: true });
          const outTakes = GLightbox({ selector: null, elements: ${JSON.stringify(elements)} });
          document.getElementById("out-takes").addEventListener("click", () => outTakes.open());
        </script>
        ${site.furniture.consentDialog()}`,
      { head: site.library("glightbox/dist/css/glightbox.min.css") },
    );
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.stepThrough("a.glightbox", ".gslide.current img", 8);
    await visitor.stepThrough("#out-takes", ".gslide.current img", 4);
  },
});
