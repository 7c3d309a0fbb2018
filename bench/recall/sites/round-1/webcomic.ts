// A webcomic: the newest strip on the front page, picture buttons to go back, and a double-size copy in a srcset.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

const count = 16;

export default defineSite({
  build(site) {
    const button = (name: string, to: number) => {
      const src = site.decoration(`/theme/${name}.png`, artworkFile(icon(260, 80, name[0]!.toUpperCase())));
      return to >= 1 && to <= count && html`<a rel="${name}" href="/comic/${to}/"><img src="${src}" alt="" /></a>`;
    };
    site.photos(count).forEach((photo, index) => {
      const n = index + 1;
      const image =
        n <= 6
          ? html`<img src="${photo.full(`/comics/${photo.slug}.jpg`)}" width="740" title="${photo.title}" />`
          : html`<img
              src="${photo.scaled(740, `/comics/${photo.slug}.jpg`)}"
              srcset="${photo.full(`/comics/${photo.slug}_2x.jpg`)} 2x"
              width="740"
              title="${photo.title}"
            />`;
      const body = html`${site.furniture.advert()}
        <div id="comic">${image}</div>
        <nav>${button("first", 1)}${button("prev", n - 1)}${button("next", n + 1)}${button("last", count)}</nav>
        ${site.furniture.advert(300, 250)}${site.furniture.comments()}`;
      site.page(`/comic/${n}/`, body, { title: photo.title });
      if (n === count) site.page("/", body, { title: photo.title });
    });
  },
  tour: (visitor) => visitor.keepClicking("a[rel=prev]"),
});
