// A journal whose thumbnails live on an image host. Each links to the host's viewer page, which has adverts.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";
import { advert, artworkFile, logo } from "../../kit/pictures/artwork.ts";
import { shortHash } from "../../kit/cache.ts";

export default defineSite({
  build(site) {
    const host = site.otherOrigin;
    const brand = site.decoration(`${host}/content/images/system/logo.png`, artworkFile(logo(190)));
    const banner = site.decoration(`${host}/b/336x280.png`, artworkFile(advert(10, 336, 280)));
    site.text(`${host}/`, ".html", "<!doctype html><title>Picture host</title><p>Upload and share your images.");
    const entries = inGroupsOf(5, site.photos(15)).map((photos, n) => {
      const thumbnails = photos.map((photo) => {
        const file = (size: string) => `${host}/${shortHash(photo.id, size).slice(0, 7)}/${photo.slug}.jpg`;
        const full = photo.full(file("full"));
        const viewer = site.text(
          `${host}/${photo.id}`,
          ".html",
          html`<!doctype html><meta charset="utf-8" /><title>${photo.title}</title>
            <meta property="og:image" content="${photo.scaled(640, file("medium"))}" />
            <header>
              <a href="/"><img src="${brand}" height="30" alt="Picture host" /></a>
            </header>
            <div id="image-viewer">
              <img
                src="${file("medium")}"
                data-load="full"
                alt="${photo.title}"
                style="max-width: 100%; max-height: 80vh"
              />
            </div>
            <a href="/elsewhere?offer=1" rel="sponsored"><img src="${banner}" alt="" /></a>
            <script>
              const viewer = {
                image: {
                  width: ${photo.width},
                  height: ${photo.height},
                  url: ${JSON.stringify(full).replaceAll("/", "\\/")},
                },
              };
              addEventListener("load", () => (document.querySelector("[data-load=full]").src = viewer.image.url));
            </script>`,
        );
        return html`<a href="${viewer}" target="_blank"
          ><img src="${photo.cropped(180, 180, file("thumb"))}" alt="${photo.slug}" border="0"
        /></a>`;
      });
      return html`<article>
        <h2>Day ${n + 1}</h2>
        <p>Click for the big ones.</p>
        ${thumbnails}
      </article>`;
    });
    site.page("/", html`${entries.slice(0, 2)}${site.furniture.comments()}<a href="/?skip=2">Earlier entries</a>`, {
      title: "Journal",
    });
    site.page("/?skip=2", html`${entries.slice(2)}<a href="/">Later entries</a>`, { title: "Journal" });
  },
  async tour(visitor) {
    const start = visitor.page.url();
    for (const query of ["", "?skip=2"]) {
      await visitor.page.goto(start + query);
      const viewers = await visitor.page
        .locator("article a")
        .evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.href));
      for (const viewer of viewers) {
        await visitor.page.goto(viewer);
        await visitor.see("#image-viewer img");
      }
    }
  },
});
