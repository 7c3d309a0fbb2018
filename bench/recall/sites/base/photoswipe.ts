// PhotoSwipe's "Getting started": cropped thumbnails that link to their originals.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const links = site.photos(12).map(
      (photo) =>
        html`<a
          href="${photo.full(`/photos/${photo.slug}/large.jpg`)}"
          data-pswp-width="${photo.width}"
          data-pswp-height="${photo.height}"
          data-cropped="true"
          target="_blank"
        >
          <img src="${photo.cropped(320, 240, `/photos/${photo.slug}/small.jpg`)}" alt="${photo.title}" />
        </a>`,
    );
    site.page(
      "/",
      html`<div class="grid" id="gallery">${links}</div>
        ${site.furniture.comments()}
        <script type="module">
          import PhotoSwipeLightbox from "${site.vendor("photoswipe/dist/photoswipe-lightbox.esm.js")}";
          const pswpModule = () => import("${site.vendor("photoswipe/dist/photoswipe.esm.js")}");
          new PhotoSwipeLightbox({ gallery: "#gallery", children: "a", pswpModule }).init();
        </script>`,
      { head: site.library("photoswipe/dist/photoswipe.css") },
    );
  },
  tour: (visitor) => visitor.stepThrough("#gallery a", "img.pswp__img:not(.pswp__img--placeholder)", 11),
});
