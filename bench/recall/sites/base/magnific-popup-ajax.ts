// Magnific Popup's Ajax type: a click loads a fragment of HTML that holds the original.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const items = site.photos(9).map((photo) => {
      const fragment = html`<div
        style="position: relative; max-width: 800px; margin: auto; padding: 20px; background: #fff"
      >
        <h2>${photo.title}</h2>
        <img class="wide" src="${photo.full()}" alt="" />
      </div>`;
      return html`<a href="#" data-mfp-src="${site.text(`/fragments/work?id=${photo.id}`, ".html", fragment)}">
        <img src="${photo.cropped(360, 270)}" alt="${photo.title}" />
      </a>`;
    });
    site.page(
      "/",
      html`<div class="grid works">${items}</div>
        ${site.library("jquery/dist/jquery.min.js", "magnific-popup/dist/jquery.magnific-popup.min.js")}
        <script>
          $(".works").magnificPopup({ delegate: "a", type: "ajax", gallery: { enabled: true } });
        </script>`,
      { title: "Portfolio", head: site.library("magnific-popup/dist/magnific-popup.css") },
    );
  },
  tour: (visitor) => visitor.stepThrough(".works a", ".mfp-content img", 8),
});
