// Albums in Coppermine's markup: thumbnails, a page with a middle size and a film strip, and the original in a pop-up window.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

export default defineSite({
  build(site) {
    const star = site.decoration("/images/rate_empty.png", artworkFile(icon(45, 16, "*")));
    const albums = ["Airshow", "Regatta"].map((title, index) => {
      const album = index + 1;
      const photos = site.photos(7);
      const path = (n: number, prefix = "") => `/albums/userpics/1000${album}/${prefix}${photos[n]!.slug}.jpg`;
      const page = (n: number) => `/displayimage.php?album=${album}&pid=${album * 100 + n}`;
      const thumbs = photos.map(
        (photo, n) =>
          html`<td class="thumbnails">
            <a href="${page(n)}"
              ><img src="${photo.scaled(128, path(n, "thumb_"))}" class="image thumbnail" alt="${photo.slug}.jpg"
            /></a>
          </td>`,
      );
      photos.forEach((photo, n) => {
        const popup = site.text(
          `/displayimage.php?pid=${album * 100 + n}&fullsize=1`,
          ".html",
          html`<!doctype html><title>Click image to close this window</title>
            <a href="javascript: window.close()"
              ><img src="${photo.full(path(n))}" id="fullsize_image" alt="${photo.slug}.jpg"
            /></a>`,
        );
        site.page(
          page(n),
          html`<p>
              File ${n + 1}/${photos.length}
              ${n + 1 < photos.length && html`<a href="${page(n + 1)}">See next file</a>`}
            </p>
            <a
              href="javascript:;"
              onclick="MM_openBrWindow('${popup.slice(1)}','${photo.id}','scrollbars=yes,width=${photo.width},height=${photo.height}')"
              ><img
                src="${photo.scaled(600, path(n, "normal_"))}"
                class="image middle"
                title="Click to view full size image"
                alt="${photo.slug}.jpg"
            /></a>
            <table id="film">
              <tr>
                ${thumbs.slice(Math.max(0, n - 2), n + 3)}
              </tr>
            </table>
            <p>
              Rate this file
              ${[1, 2, 3, 4, 5].map((rate) => html`<img src="${star}" alt="${rate}" onclick="fetch('ratepic.php?rate=${rate}')" />`)}
            </p>`,
          {
            title,
            head: "<script>function MM_openBrWindow(url, name, features) { window.open(url, name, features); }</script>",
          },
        );
      });
      const url = site.page(
        `/thumbnails.php?album=${album}`,
        html`<table>
          <tr>
            ${thumbs}
          </tr>
        </table>`,
        { title },
      );
      return html`<p>
        <a class="albums" href="${url}"><img src="${path(0, "thumb_")}" alt="" /> ${title}</a>
      </p>`;
    });
    site.page("/", html`${site.furniture.advert(468, 60)}${albums}`, { title: "Album list" });
  },
  async tour(visitor) {
    const start = visitor.page.url();
    for (const album of ["Airshow", "Regatta"]) {
      await visitor.page.goto(start);
      await visitor.click(`text=${album}`);
      await visitor.click(".thumbnails a");
      for (let n = 0; n < 7; n++) {
        if (n) await visitor.click("text=See next file");
        const opening = visitor.page.waitForEvent("popup");
        await visitor.click(".middle");
        await using popup = await opening;
        await popup.locator("#fullsize_image").evaluate((image: HTMLImageElement) => image.decode());
      }
    }
  },
});
