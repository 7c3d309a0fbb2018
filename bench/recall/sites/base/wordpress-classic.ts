// WordPress with a classic theme: `[gallery]` shortcodes with square crops, attachment pages and a paged index.
import { defineSite } from "../../kit/index.ts";
import { serveWordPress } from "../../kit/wordpress/blog.ts";

export default defineSite({
  build: (site) =>
    serveWordPress(site, "twentytwentyone", [
      { title: "Estuary", photos: site.photos(6), editor: "classic", link: "attachment" },
      { title: "Quarry", photos: site.photos(5), editor: "classic", link: "media" },
      { title: "Pier", photos: site.photos(4), editor: "classic", link: "attachment" },
    ]),
  async tour(visitor) {
    for (const post of ["estuary", "quarry", "pier"]) {
      await visitor.page.goto(new URL(`/2024/05/${post}/`, visitor.page.url()).href);
      await visitor.followEach(".gallery a");
    }
  },
});
