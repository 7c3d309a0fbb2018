// A wallpaper site: paged listings, and for each picture a preview, related thumbnails and downloads in several sizes.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const photos = site.photos(16);
    const cards = photos.map(
      (photo) =>
        html`<figure>
          <img src="${photo.cropped(300, 200)}" loading="lazy" alt="${photo.title}" />
          <figcaption>
            <a class="preview" href="/wallpaper/${photo.slug}">${photo.title}</a> ${photo.width} × ${photo.height}
          </figcaption>
        </figure>`,
    );
    photos.forEach((photo, n) => {
      const download = (size: string, location: string) =>
        site.route(`/download/${photo.slug}/${size}`, (_, response) => response.writeHead(302, { location }).end());
      const screens = [
        [1024, 768],
        [540, 960],
      ] as const;
      site.page(
        `/wallpaper/${photo.slug}`,
        html`${site.furniture.advert()}
          <img src="${photo.scaled(960)}" alt="${photo.title}" />
          <p>
            <a class="original" href="${download("original", photo.full())}" rel="nofollow"
              >Download original (${photo.width} × ${photo.height})</a
            >
          </p>
          <p>
            Other screens:
            ${screens.map(([width, height]) => html`<a href="${download(`${width}x${height}`, photo.cropped(width, height))}" rel="nofollow">${width}x${height}</a>`)}
          </p>
          <h2>Related wallpapers</h2>
          <div class="grid">${[3, 5, 8].map((step) => cards[(n + step) % cards.length])}</div>`,
        { title: photo.title },
      );
    });
    inGroupsOf(8, cards).forEach((group, n) => {
      site.page(
        n ? "/page2" : "/",
        html`<div class="grid">${group}</div>
          ${site.furniture.advert(300, 250)}
          <nav><a href="/">1</a> <a href="/page2">2</a></nav>`,
        { title: "Wallpapers" },
      );
    });
  },
  tour: (visitor) => visitor.followEach("nav a", ".preview", ".original"),
});
