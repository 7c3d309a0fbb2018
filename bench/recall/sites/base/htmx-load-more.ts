// htmx's "Click to load": a button swaps itself for more thumbnails, each of which links to a detail page.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const batches = inGroupsOf(6, site.photos(18)).map((photos, n) => {
      const cards = photos.map((photo) => {
        const detail = html`<img
            class="wide"
            src="${photo.full()}"
            alt="${photo.title}"
          />${site.furniture.comments()}`;
        const url = site.page(`/works/${photo.slug}`, detail, { title: photo.title });
        return html`<a href="${url}"><img src="${photo.scaled(360)}" alt="${photo.title}" /></a>`;
      });
      return html`${cards}
      ${n < 2 && html`<button hx-get="/cards?page=${n + 2}" hx-swap="outerHTML">Load more</button>`}`;
    });
    batches.forEach((batch, n) => site.text(`/cards?page=${n + 1}`, ".html", batch));
    site.page(
      "/",
      html`<div class="grid">${batches[0]}</div>
        ${site.furniture.advert()}`,
      { head: site.library("htmx.org/dist/htmx.min.js") },
    );
  },
  async tour(visitor) {
    await visitor.keepClicking("text=Load more");
    await visitor.followEach(".grid a");
  },
});
