// Lightbox2 on three numbered pages, with an advert on each.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  start: "/gallery",
  build(site) {
    const pages = ["/gallery", "/gallery?page=2", "/gallery?page=3"];
    site.page("/", html`<a href="/gallery">Gallery</a>`, { title: "Home" });
    inGroupsOf(6, site.photos(18)).forEach((photos, n) => {
      const links = photos.map(
        (photo) =>
          html`<a
            href="${photo.full(`/images/${photo.slug}.jpg`)}"
            data-lightbox="roadtrip"
            data-title="${photo.title}"
          >
            <img src="${photo.scaled(320, `/images/thumb-${photo.slug}.jpg`)}" alt="" />
          </a>`,
      );
      site.page(
        pages[n]!,
        html`<div class="grid">${links}</div>
          <nav>${pages.map((url, k) => (k === n ? `<b>${k + 1}</b>` : `<a href="${url}">${k + 1}</a>`))}</nav>
          ${site.furniture.advert(300, 250)} ${site.library("lightbox2/dist/js/lightbox-plus-jquery.js")}`,
        { head: site.library("lightbox2/dist/css/lightbox.css") },
      );
    });
  },
  async tour(visitor) {
    for (const page of [1, 2, 3]) {
      if (page > 1) await visitor.click(`nav a:text("${page}")`);
      await visitor.click("[data-lightbox]");
      await visitor.see(".lb-image");
      for (let step = 0; step < 5; step++) await visitor.click(".lb-next");
      await visitor.click(".lb-close");
    }
  },
});
