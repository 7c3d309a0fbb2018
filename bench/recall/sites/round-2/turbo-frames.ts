// A Rails app: lazy Turbo Frames chain the pages of a grid, and Active Storage redirects each image to its store.
import { shortHash } from "../../kit/cache.ts";
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    const head = await site.bundle('import "@hotwired/turbo";');
    const stored = (kind: string, name: string, publish: (url: string) => string, variant: string) => {
      const key = shortHash(name, variant);
      const location = `${publish(`${site.otherOrigin}/bucket/${key}`)}?X-Amz-Expires=300&X-Amz-Signature=${shortHash(key)}`;
      const signed = `${Buffer.from(key).toString("base64url")}--${shortHash(key, kind)}`;
      return site.route(`/rails/active_storage/${kind}/redirect/${signed}/${name}.jpg`, (_, response) =>
        response.writeHead(302, { location }).end(),
      );
    };
    const pages = inGroupsOf(6, site.photos(18));
    pages.forEach((photos, n) => {
      const cards = photos.map((photo) => {
        const url = site.page(
          `/finds/${photo.id}`,
          html`<img
              src="${stored("representations", photo.slug, (url) => photo.scaled(900, url), "show")}"
              alt="${photo.title}"
            />
            <p>
              <a
                class="original"
                data-turbo="false"
                href="${stored("blobs", photo.slug, (url) => photo.full(url), "blob")}"
                >View original</a
              >
            </p>
            <form method="post" action="/finds/${photo.id}/likes"><button>Like</button></form>
            ${site.furniture.comments()}`,
          { title: photo.title, head },
        );
        return html`<a href="${url}" data-turbo-frame="_top"
          ><img
            src="${stored("representations", photo.slug, (url) => photo.cropped(400, 400, url), "card")}"
            style="aspect-ratio: 1"
            alt="${photo.title}"
        /></a>`;
      });
      const body = html`<turbo-frame id="page_${n + 1}">
        <div class="grid">${cards}</div>
        ${n + 1 < pages.length && html`<turbo-frame id="page_${n + 2}" src="/finds?page=${n + 2}" loading="lazy">Loading…</turbo-frame>`}
      </turbo-frame>`;
      site.page(n ? `/finds?page=${n + 1}` : "/", body, { title: "Finds", head });
    });
  },
  async tour(visitor) {
    await visitor.scroll();
    await visitor.followEach(".grid a", ".original");
  },
});
