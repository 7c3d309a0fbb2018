// An illustrator's portfolio in Spotlight, which picks a file by the screen's size. unlazy loads the thumbnails.
import { defineSite, html } from "../../kit/index.ts";

const blank = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'/%3E";

export default defineSite({
  build(site) {
    const works = site
      .photos(15)
      .map(
        (photo) =>
          html`<a
            class="spotlight"
            href="${photo.scaled(800)}"
            data-src-800="${photo.scaled(800)}"
            data-src-1100="${photo.scaled(1100)}"
            data-src-2400="${photo.full()}"
            data-title="${photo.title}"
            ><img
              loading="lazy"
              src="${blank}"
              data-srcset="${photo.cropped(320, 240)} 320w, ${photo.cropped(640, 480)} 640w"
              data-sizes="auto"
              alt="${photo.title}"
          /></a>`,
      );
    site.page(
      "/",
      html`<div class="grid spotlight-group">${works}</div>
        ${site.furniture.consentDialog()}
        <script src="${site.vendor("unlazy/dist/unlazy.iife.js")}" defer init></script>`,
      { title: "Illustration", head: site.library("spotlight.js/dist/spotlight.bundle.js") },
    );
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.see(".grid img[srcset]");
    await visitor.stepThrough(".spotlight", ".spl-pane img", 14);
  },
});
