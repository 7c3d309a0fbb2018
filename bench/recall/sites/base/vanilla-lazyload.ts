// vanilla-lazyload's three forms: `<picture>` with a WebP source, `data-bg` with a high-density twin, and plain `data-src`.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const pictures = site.photos(5).map(
      (photo) =>
        html`<picture>
          <source
            type="image/webp"
            data-srcset="${photo.scaled(800, `/p/${photo.slug}.webp`)} 1x, ${photo.full(`/p/${photo.slug}@2x.webp`)} 2x"
          />
          <img
            class="lazy"
            data-src="${photo.scaled(800, `/p/${photo.slug}.jpg`)}"
            data-srcset="${photo.full(`/p/${photo.slug}@2x.jpg`)} 2x"
            alt="${photo.title}"
          />
        </picture>`,
    );
    const backgrounds = site
      .photos(5)
      .map((photo) => html`<div class="lazy" data-bg="${photo.scaled(800)}" data-bg-hidpi="${photo.full()}"></div>`);
    const images = site
      .photos(5)
      .map((photo) => html`<img class="lazy" data-src="${photo.full()}" alt="${photo.title}" />`);
    site.page(
      "/",
      html`${pictures} ${backgrounds} ${images} ${site.library("vanilla-lazyload/dist/lazyload.min.js")}
        <script>
          new LazyLoad();
        </script>`,
      {
        head: "<style>.lazy { display: block; width: 100%; height: 560px; margin: 16px 0; object-fit: cover; background: center / cover }</style>",
      },
    );
  },
  tour: (visitor) => visitor.scroll(),
});
