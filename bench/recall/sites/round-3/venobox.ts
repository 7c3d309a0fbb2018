// A wedding photographer's stories in VenoBox. The thumbnails are backgrounds that bLazy loads, each under an empty link.
import { defineSite, html } from "../../kit/index.ts";

const couples = ["ana-and-tom", "mia-and-lee"];

export default defineSite({
  build(site) {
    const head = html`${site.library("venobox/dist/venobox.min.css", "venobox/dist/venobox.min.js", "blazy/blazy.min.js")}
      <style>
        .cell {
          position: relative;
        }
        .b-lazy {
          height: 320px;
          background: #eee center / cover;
        }
        .cell a {
          position: absolute;
          inset: 0;
        }
      </style>`;
    const stories = couples.map((couple) => {
      const photos = site.photos(8);
      const cells = photos.map(
        (photo) =>
          html`<div class="cell">
            <div class="b-lazy" data-src="${photo.cropped(320, 320)}|${photo.cropped(640, 640)}"></div>
            <a class="venobox" data-gall="story" data-href="${photo.full()}" title="${photo.title}"></a>
          </div>`,
      );
      const url = site.page(
        `/stories/${couple}/`,
        html`<div class="grid">${cells}</div>
          ${site.furniture.comments()}
          <script>
            new Blazy();
            new VenoBox({ selector: ".venobox", numeration: true });
          </script>`,
        { title: couple, head },
      );
      return html`<a href="${url}"><img src="${photos[2]!.scaled(600)}" alt="" />${couple}</a>`;
    });
    site.page("/", html`<div class="grid">${stories}</div>`, { title: "Stories" });
  },
  async tour(visitor) {
    for (const couple of couples) {
      await visitor.click(`text=${couple}`);
      await visitor.click(".venobox");
      await visitor.pause(700);
      for (let step = 0; step < 7; step++) {
        await visitor.click(".vbox-next");
        await visitor.pause(900);
      }
      await visitor.page.goBack();
    }
  },
});
