// A French restaurant: lazy tiny-slider carousels in a <details> for each course, and a row of award badges.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

const courses = ["Entrées", "Plats", "Desserts"];

export default defineSite({
  build(site) {
    const sections = courses.map(
      (course, n) =>
        html`<details ${n === 0 && "open"}>
          <summary>${course}</summary>
          <div class="slider">
            ${site.photos(5).map((photo) => html`<div><img class="tns-lazy-img" src="${photo.scaled(32)}" data-src="${photo.full()}" alt="${photo.title}" style="width: 100%; height: 440px; object-fit: cover" /></div>`)}
          </div>
        </details>`,
    );
    const badges = ["A", "B", "C"].map(
      (letter, n) =>
        html`<img
          src="${site.decoration(`/images/badge-${2022 + n}.png`, artworkFile(icon(n * 25, 160, letter)))}"
          width="80"
          alt="Prix ${2022 + n}"
        />`,
    );
    site.page(
      "/",
      html`${sections}
        <div class="awards">${badges}</div>
        <form method="post" action="/reservation"><button>Réserver</button></form>
        <script>
          for (const container of document.querySelectorAll(".slider")) {
            const details = container.parentElement;
            const start = () =>
              tns({ container, items: 1, lazyload: true, nav: false, controlsText: ["Précédent", "Suivant"] });
            if (details.open) start();
            else details.addEventListener("toggle", start, { once: true });
          }
        </script>`,
      {
        title: "La carte",
        head: site.library("tiny-slider/dist/tiny-slider.css", "tiny-slider/dist/min/tiny-slider.js"),
      },
    );
  },
  async tour(visitor) {
    for (const [n, course] of courses.entries()) {
      if (n) await visitor.click(`summary:has-text("${course}")`);
      await visitor.keepClicking(`details:has-text("${course}") [data-controls=next]`, 4);
    }
  },
});
