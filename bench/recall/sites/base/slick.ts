// slick's "Slider Syncing" with on-demand lazy loading, behind a consent dialog.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const photos = site.photos(10);
    const slides = photos.map(
      (photo) =>
        html`<div>
          <img data-lazy="${photo.full(`/uploads/${photo.slug}.jpg`)}" height="440" alt="${photo.title}" />
        </div>`,
    );
    const thumbnails = photos.map(
      (photo) => html`<div><img src="${photo.cropped(150, 150, `/uploads/${photo.slug}_sq.jpg`)}" alt="" /></div>`,
    );
    site.page(
      "/",
      html`<div class="slider-for">${slides}</div>
        <div class="slider-nav">${thumbnails}</div>
        ${site.library("jquery/dist/jquery.min.js", "slick-carousel/slick/slick.min.js")}
        <script>
          $(".slider-for").slick({ lazyLoad: "ondemand", arrows: false, fade: true, asNavFor: ".slider-nav" });
          $(".slider-nav").slick({ slidesToShow: 5, asNavFor: ".slider-for", dots: true, focusOnSelect: true });
        </script>
        ${site.furniture.consentDialog()}`,
      {
        head: `${site.library("slick-carousel/slick/slick.css", "slick-carousel/slick/slick-theme.css")}<style>body { background: #9bd }</style>`,
      },
    );
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.keepClicking(".slick-next", 9);
  },
});
