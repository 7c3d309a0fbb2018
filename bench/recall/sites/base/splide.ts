// Splide, looping, with `nearby` lazy loading of a source and a srcset.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const slides = site.photos(12).map(
      (photo) =>
        html`<li class="splide__slide">
          <img
            data-splide-lazy="${photo.scaled(640)}"
            data-splide-lazy-srcset="${photo.scaled(640)} 640w, ${photo.full()} ${photo.width}w"
            alt="${photo.title}"
          />
        </li>`,
    );
    site.page(
      "/",
      html`<section class="splide" aria-label="Photographs">
          <div class="splide__track">
            <ul class="splide__list">
              ${slides}
            </ul>
          </div>
        </section>
        ${site.furniture.advert()} ${site.library("@splidejs/splide/dist/js/splide.min.js")}
        <script>
          new Splide(".splide", { type: "loop", lazyLoad: "nearby", heightRatio: 0.5 }).mount();
        </script>`,
      {
        head: `${site.library("@splidejs/splide/dist/css/splide.min.css")}<style>.splide__slide img { width: 100%; height: 100%; object-fit: cover }</style>`,
      },
    );
  },
  tour: (visitor) => visitor.keepClicking(".splide__arrow--next", 11),
});
