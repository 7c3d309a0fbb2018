// lazysizes: a tiny blurred placeholder in `src`, sizes in `data-srcset`, and a middle size in `<noscript>`.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const figures = site.photos(14).map((photo, n) => {
      const size = (width: number) => photo.scaled(width, `/assets/${photo.slug}-${width}.jpg`);
      const srcset = `${size(480)} 480w, ${size(960)} 960w, ${photo.full(`/assets/${photo.slug}-${photo.width}.jpg`)} ${photo.width}w`;
      return html`<p>
          <img
            class="lazyload wide"
            src="${size(32)}"
            data-sizes="auto"
            data-srcset="${srcset}"
            width="${photo.width}"
            height="${photo.height}"
            alt="${photo.title}"
          />
          <noscript><img src="${size(960)}" alt="${photo.title}" /></noscript>
        </p>
        ${n === 4 && site.furniture.advert()}`;
    });
    site.page("/", html`${figures}`, { title: "A photo essay", head: site.library("lazysizes/lazysizes.min.js") });
  },
  tour: (visitor) => visitor.scroll(),
});
