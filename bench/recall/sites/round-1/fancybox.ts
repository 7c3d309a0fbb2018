// fancyBox 3 on a paged blog. Each post shows three previews; the rest of its group is in a hidden block.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const head = site.library(
      "jquery3/dist/jquery.min.js",
      "@fancyapps/fancybox/dist/jquery.fancybox.min.css",
      "@fancyapps/fancybox/dist/jquery.fancybox.min.js",
    );
    const posts = ["lisbon", "porto", "faro"].map((town) => {
      const photos = site.photos(6);
      const shown = photos
        .slice(0, 3)
        .map(
          (photo) =>
            html`<a href="${photo.full()}" data-fancybox="${town}" data-caption="${photo.title}"
              ><img src="${photo.cropped(320, 240)}" alt=""
            /></a>`,
        );
      const hidden = photos
        .slice(3)
        .map(
          (photo) =>
            html`<a href="${photo.full()}" data-fancybox="${town}" data-thumb="${photo.cropped(120, 90)}"></a>`,
        );
      return html`<article>
        <h2>A day in ${town}</h2>
        <div class="grid">${shown}</div>
        <div style="display: none">${hidden}</div>
      </article>`;
    });
    const [newer, older] = inGroupsOf(2, posts);
    site.page(
      "/",
      html`${newer}${site.furniture.advert()}
        <nav><a href="/page/2/">Older posts</a></nav>`,
      { head },
    );
    site.page(
      "/page/2/",
      html`${older}${site.furniture.comments()}
        <nav><a href="/">Newer posts</a></nav>`,
      { head },
    );
  },
  async tour(visitor) {
    for (const town of ["lisbon", "porto", "faro"]) {
      if (town === "faro") await visitor.click("text=Older posts");
      await visitor.stepThrough(`[data-fancybox=${town}]`, ".fancybox-image", 5);
    }
  },
});
