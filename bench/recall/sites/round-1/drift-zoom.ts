// A shop whose product pages swap the main image from thumbnails and magnify it with Drift.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const head = site.library("drift-zoom/dist/drift-basic.min.css", "drift-zoom/dist/Drift.min.js");
    const cards = ["scarf", "blanket", "cushion", "rug"].map((name) => {
      const photos = site.photos(4);
      const thumbnails = photos.map(
        (photo) =>
          html`<button type="button" class="thumb" data-image="${photo.scaled(560)}" data-zoom="${photo.full()}">
            <img src="${photo.cropped(100, 100)}" alt="" />
          </button>`,
      );
      const url = site.page(
        `/products/${name}`,
        html`<div style="display: flex; gap: 16px">
            <div>
              <img
                id="main"
                width="480"
                src="${photos[0]!.scaled(560)}"
                data-zoom="${photos[0]!.full()}"
                alt="${name}"
              />
              <div>${thumbnails}</div>
            </div>
            <div id="details" style="position: relative; flex: 1">
              <p>€49</p>
              <form method="post" action="/cart/add"><button>Add to basket</button></form>
            </div>
          </div>
          ${site.furniture.comments()}
          <script>
            const main = document.querySelector("#main");
            new Drift(main, { paneContainer: document.querySelector("#details") });
            for (const thumb of document.querySelectorAll(".thumb")) {
              thumb.addEventListener("click", () => {
                main.src = thumb.dataset.image;
                main.dataset.zoom = thumb.dataset.zoom;
              });
            }
          </script>`,
        { title: `Woven ${name}`, head },
      );
      return html`<a href="${url}"><img src="${photos[0]!.cropped(360, 360)}" alt="" />Woven ${name}</a>`;
    });
    site.page("/", html`<div class="grid">${cards}</div>`, { title: "Shop" });
  },
  async tour(visitor) {
    for (const card of await visitor.page.locator(".grid a").all()) {
      await card.click();
      await visitor.pause();
      for (const thumb of await visitor.page.locator(".thumb").all()) {
        await thumb.click();
        await visitor.page.hover("#main");
        await visitor.pause(500);
      }
      await visitor.page.goBack();
    }
  },
});
