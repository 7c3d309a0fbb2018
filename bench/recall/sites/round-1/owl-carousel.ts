// A German hotel: a lazy Owl Carousel on each room's page, with retina sources and German controls.
import { defineSite, html } from "../../kit/index.ts";

const rooms = ["Einzelzimmer", "Doppelzimmer", "Suite"];

export default defineSite({
  build(site) {
    const head = site.library(
      "owl.carousel/dist/assets/owl.carousel.min.css",
      "jquery3/dist/jquery.min.js",
      "owl.carousel/dist/owl.carousel.min.js",
    );
    const cards = rooms.map((room) => {
      const photos = site.photos(5);
      const slides = photos.map(
        (photo) =>
          html`<img
            class="owl-lazy"
            data-src="${photo.scaled(800)}"
            data-src-retina="${photo.full()}"
            alt="${room}"
            style="height: 480px; object-fit: cover"
          />`,
      );
      const url = site.page(
        `/zimmer/${room.toLowerCase()}.html`,
        html`<div class="owl-carousel">${slides}</div>
          <form method="post" action="/buchung"><button>Jetzt buchen</button></form>
          <script>
            $(".owl-carousel").owlCarousel({
              items: 1,
              lazyLoad: true,
              loop: true,
              nav: true,
              navText: ["Zurück", "Weiter"],
            });
          </script>`,
        { title: room, head },
      );
      return html`<a href="${url}"><img src="${photos[0]!.cropped(400, 300)}" alt="" />${room}</a>`;
    });
    site.page(
      "/",
      html`<p>Herzlich willkommen.</p>
        <div class="grid">${cards}</div>
        ${site.furniture.comments()}`,
      { title: "Hotel am See" },
    );
  },
  async tour(visitor) {
    for (const room of rooms) {
      await visitor.click(`text=${room}`);
      await visitor.keepClicking(".owl-next", 4);
      await visitor.page.goBack();
    }
  },
});
