// WordPress with a block theme: gallery blocks that link to the file, to an attachment page, and to nothing.
import { defineSite } from "../../kit/index.ts";
import { serveWordPress } from "../../kit/wordpress/blog.ts";

export default defineSite({
  build: (site) =>
    serveWordPress(site, "twentytwentythree", [
      { title: "Harbour", photos: site.photos(6), editor: "block", link: "media" },
      { title: "Moor", photos: site.photos(5), editor: "block", link: "attachment" },
      { title: "Orchard", photos: site.photos(5), editor: "block", link: "none" },
    ]),
  async tour(visitor) {
    for (const post of ["harbour", "moor", "orchard"]) {
      await visitor.page.goto(new URL(`/2024/05/${post}/`, visitor.page.url()).href);
      await visitor.scroll();
      await visitor.followEach(".wp-block-gallery a", ".attachment a[href$='.jpg']");
    }
  },
});
