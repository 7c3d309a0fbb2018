// Swiper's "Thumbs gallery" on a product page: nothing links a thumbnail to its slide but their order.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const photos = site.photos(10);
    const slide = (src: string, height: number) =>
      html`<div class="swiper-slide">
        <img src="${src}" loading="lazy" alt="" style="width: 100%; height: ${height}px; object-fit: cover" />
      </div>`;
    site.page(
      "/",
      html`<div class="swiper stage">
          <div class="swiper-wrapper">${photos.map((photo) => slide(photo.full(), 480))}</div>
          <div class="swiper-button-prev"></div>
          <div class="swiper-button-next"></div>
        </div>
        <div class="swiper thumbs">
          <div class="swiper-wrapper">${photos.map((photo) => slide(photo.cropped(240, 160), 120))}</div>
        </div>
        <form method="post" action="/basket"><button>Add to basket</button></form>
        ${site.library("swiper/swiper-bundle.min.js")}
        <script>
          const swiper = new Swiper(".thumbs", {
            spaceBetween: 10,
            slidesPerView: 5,
            freeMode: true,
            watchSlidesProgress: true,
          });
          new Swiper(".stage", {
            navigation: { nextEl: ".swiper-button-next", prevEl: ".swiper-button-prev" },
            thumbs: { swiper },
          });
        </script>`,
      { title: "Set of ten prints", head: site.library("swiper/swiper-bundle.min.css") },
    );
  },
  tour: (visitor) => visitor.keepClicking(".swiper-button-next", 9),
});
