// A blog whose posts use medium-zoom's `data-zoom-src`. The index shows cropped covers, and each post has an Open Graph image.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const teasers = inGroupsOf(3, site.photos(12)).map((photos, n) => {
      const figures = photos.map(
        (photo) =>
          html`<p>The path climbs from here, and the light changes by the minute.</p>
            <img src="${photo.scaled(700)}" data-zoomable data-zoom-src="${photo.full()}" alt="${photo.title}" />`,
      );
      const post = site.page(
        `/posts/day-${n + 1}/`,
        html`<article>${figures}</article>
          ${site.furniture.comments()} ${site.library("medium-zoom/dist/medium-zoom.min.js")}
          <script>
            mediumZoom("[data-zoomable]");
          </script>`,
        {
          title: `Day ${n + 1}`,
          head: html`<meta property="og:image" content="${site.origin + photos[0]!.cropped(1200, 630)}" />`,
        },
      );
      return html`<a href="${post}"><img src="${photos[0]!.cropped(400, 300)}" alt="" />Day ${n + 1}</a>`;
    });
    site.page("/", html`<div class="grid">${teasers}</div>`, { title: "Diary" });
  },
  async tour(visitor) {
    for (const day of [1, 2, 3, 4]) {
      await visitor.click(`text=Day ${day}`);
      await visitor.openEach("article img", ".medium-zoom-image--opened", "escape");
      await visitor.page.goBack();
    }
  },
});
