// Lozad in a box that scrolls by itself, below a hero whose background is set in a linked style sheet.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const [hero] = site.photos(1);
    const heroStyles = site.text(
      "/css/hero.css",
      ".css",
      `.hero { height: 200px; background: url(${hero!.scaled(800)}) center / cover }
       @media (min-width: 801px) { .hero { background-image: url(${hero!.full()}) } }`,
    );
    const tiles = site
      .photos(12)
      .map((photo, n) =>
        n % 2 === 0
          ? html`<img class="lozad" data-src="${photo.full()}" alt="${photo.title}" />`
          : html`<div class="lozad" data-background-image="${photo.full()}"></div>`,
      );
    site.page(
      "/",
      html`<div class="hero"></div>
        <div id="box" style="height: 420px; overflow-y: auto">${tiles}</div>
        ${site.library("lozad/dist/lozad.min.js")}
        <script>
          lozad().observe();
        </script>`,
      {
        head: html`<link rel="stylesheet" href="${heroStyles}" />
          <style>
            .lozad {
              display: block;
              width: 100%;
              height: 400px;
              margin-top: 8px;
              object-fit: cover;
              background: center / cover;
            }
          </style>`,
      },
    );
  },
  tour: (visitor) => visitor.scroll("#box"),
});
