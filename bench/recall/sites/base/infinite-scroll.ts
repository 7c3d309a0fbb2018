// Infinite Scroll's "Loading JSON": pages of thumbnails that link to their originals.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    inGroupsOf(9, site.photos(36)).forEach((photos, n) => {
      site.json(
        `/api/photos?page=${n + 1}`,
        photos.map((photo) => ({ title: photo.title, urls: { small: photo.scaled(400), raw: photo.full() } })),
      );
    });
    site.page(
      "/",
      html`<div class="grid"></div>
        ${site.library("infinite-scroll/dist/infinite-scroll.pkgd.min.js")}
        <script>
          const grid = document.querySelector(".grid");
          const scroller = new InfiniteScroll(grid, {
            path() {
              if (this.loadCount < 4) return "/api/photos?page=" + (this.loadCount + 1);
            },
            responseBody: "json",
            history: false,
          });
          scroller.on("load", (photos) => {
            for (const { title, urls } of photos) {
              grid.insertAdjacentHTML(
                "beforeend",
                '<a href="' + urls.raw + '"><img src="' + urls.small + '" alt="' + title + '"></a>',
              );
            }
          });
          scroller.loadNextPage();
        </script>`,
    );
  },
  async tour(visitor) {
    await visitor.scroll();
    await visitor.followEach(".grid a");
  },
});
