// A car dealer's listings in Fotorama, which replaces its markup and loads `data-full` only in full screen.
import { defineSite, html } from "../../kit/index.ts";

const cars = ["estate", "coupe", "van"];

export default defineSite({
  build(site) {
    const head = site.library("jquery3/dist/jquery.min.js", "fotorama/fotorama.css", "fotorama/fotorama.js");
    const cards = cars.map((car) => {
      const photos = site.photos(5);
      const url = site.page(
        `/stock/${car}/`,
        html`<div class="fotorama" data-nav="thumbs" data-allowfullscreen="true" data-width="720" data-ratio="3/2">
            ${photos.map((photo) => html`<a href="${photo.scaled(720)}" data-full="${photo.full()}"><img src="${photo.cropped(96, 96)}" /></a>`)}
          </div>
          <form method="post" action="/enquire"><input name="phone" /><button>Call me back</button></form>
          ${site.furniture.advert()}`,
        { title: `Used ${car}`, head },
      );
      return html`<a href="${url}"><img src="${photos[0]!.cropped(400, 300)}" alt="" />Used ${car}</a>`;
    });
    site.page("/", html`<div class="grid">${cards}</div>`, { title: "In stock" });
  },
  async tour(visitor) {
    for (const car of cars) {
      await visitor.click(`text=Used ${car}`);
      await visitor.page.hover(".fotorama__stage");
      await visitor.stepThrough(".fotorama__fullscreen-icon", ".fotorama__active .fotorama__img--full", 4);
      await visitor.page.goBack();
    }
  },
});
