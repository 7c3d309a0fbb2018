// nanogallery2 with albums. Its items are given to the script, by file names that are relative to `itemsBaseURL`.
import { defineSite, html } from "../../kit/index.ts";

const albums = ["Spring", "Summer", "Autumn"];

export default defineSite({
  build(site) {
    const base = "/content/gallery/";
    const items = albums.flatMap((title, n) => {
      const photos = site.photos(5).map((photo, k) => ({
        src: photo.full(`${base}${photo.slug}.jpg`).slice(base.length),
        srct: photo.scaled(400, `${base}${photo.slug}_t.jpg`).slice(base.length),
        title: photo.title,
        ID: (n + 1) * 10 + k,
        albumID: n + 1,
      }));
      return [{ src: photos[0]!.src, srct: photos[0]!.srct, title, ID: n + 1, kind: "album" }, ...photos];
    });
    const options = { itemsBaseURL: base, thumbnailWidth: 280, thumbnailHeight: 210, items };
    site.text("/js/gallery.js", ".js", `jQuery(() => jQuery("#gallery").nanogallery2(${JSON.stringify(options)}));`);
    site.page(
      "/",
      html`<div id="gallery"></div>
        ${site.furniture.advert()}
        <script src="/js/gallery.js"></script>`,
      {
        title: "The garden",
        head: site.library(
          "jquery3/dist/jquery.min.js",
          "nanogallery2/dist/css/nanogallery2.min.css",
          "nanogallery2/dist/jquery.nanogallery2.min.js",
        ),
      },
    );
  },
  async tour(visitor) {
    const start = visitor.page.url();
    for (const album of albums) {
      await visitor.page.goto(start);
      await visitor.pause(1200);
      await visitor.click(`.nGY2GThumbnail:has-text("${album}")`);
      await visitor.pause(1500);
      await visitor.stepThrough(".nGY2GThumbnail:visible", "img.nGY2ViewerMedia", 4);
    }
  },
});
