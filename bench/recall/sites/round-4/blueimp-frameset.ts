// A club's old frameset: a menu frame chooses the year, and the main frame shows its pictures with blueimp Gallery.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, icon, logo } from "../../kit/pictures/artwork.ts";

const years = [2022, 2023, 2024];

export default defineSite({
  build(site) {
    const library = site.library(
      "blueimp-gallery/css/blueimp-gallery.min.css",
      "blueimp-gallery/js/blueimp-gallery.min.js",
    );
    const paper = site.decoration("/gfx/bg.png", artworkFile(icon(50, 120, " ")));
    for (const year of years) {
      const links = site.photos(5).map((photo, n) => {
        const name = `DSC_0${(year % 100) * 10 + n}.JPG`;
        photo.full(`/${year}/images/${name}`);
        photo.cropped(150, 150, `/${year}/images/thumbnails/${name}`);
        return html`<a href="images/${name}" title="${photo.title}"
          ><img src="images/thumbnails/${name}" alt="${photo.title}"
        /></a>`;
      });
      site.text(
        `/${year}/index.htm`,
        ".html",
        html`<!doctype html><meta charset="utf-8" /><title>${year}</title>${library}
          <h1>Outings in ${year}</h1>
          <div id="links">${links}</div>
          <div
            id="blueimp-gallery"
            class="blueimp-gallery blueimp-gallery-controls"
            aria-label="image gallery"
            aria-modal="true"
            role="dialog"
          >
            <div class="slides" aria-live="polite"></div>
            <h3 class="title"></h3>
            <a class="prev" aria-label="previous slide"></a><a class="next" aria-label="next slide"></a
            ><a class="close" aria-label="close"></a>
          </div>
          <script>
            document.getElementById("links").onclick = function (event) {
              blueimp.Gallery(this.getElementsByTagName("a"), { index: event.target.closest("a"), event });
            };
          </script>`,
      );
    }
    site.text(
      "/menu.htm",
      ".html",
      html`<!doctype html><title>Menu</title><base target="main" />
        <body background="${paper}">
          <img src="${site.decoration("/gfx/club.png", artworkFile(logo(350)))}" width="180" alt="Rambling club" />
          ${years.map((year) => html`<p><a href="${year}/index.htm">${year}</a></p>`)}
        </body>`,
    );
    site.text(
      "/",
      ".html",
      `<title>Rambling club</title><frameset cols="220,*"><frame name="menu" src="menu.htm"><frame name="main" src="2024/index.htm"></frameset>`,
    );
    site.decoration("/favicon.ico", artworkFile(icon(350, 32, "R")));
  },
  async tour(visitor) {
    const [menu, main] = [visitor.page.frameLocator("[name=menu]"), visitor.page.frameLocator("[name=main]")];
    for (const year of years) {
      await visitor.click(`text=${year}`, menu);
      await visitor.click("#links a", main);
      await visitor.keepClicking(".next", 4, main);
    }
  },
});
