// A Masonry feed that follows an API's cursor as it scrolls. A pin asks for its own record when it is opened.
import { defineSite, html, inGroupsOf } from "../../kit/index.ts";
import { artworkFile, avatar } from "../../kit/pictures/artwork.ts";

export default defineSite({
  build(site) {
    const cdn = site.otherOrigin;
    const batches = inGroupsOf(9, site.photos(27));
    batches.forEach((photos, n) => {
      const pins = photos.map((photo, k) => {
        site.json(`/api/pins/${photo.id}`, {
          title: photo.title,
          image: photo.full(`${cdn}/originals/${photo.id}.jpg`),
        });
        const user = {
          name: `Member ${k % 3}`,
          picture: site.decoration(`${cdn}/u/${k % 3}.png`, artworkFile(avatar((k % 3) * 90))),
        };
        return { id: photo.id, title: photo.title, image: photo.scaled(474, `${cdn}/474x/${photo.id}.jpg`), user };
      });
      site.json(n ? `/api/feed?cursor=${photos[0]!.id}` : "/api/feed", { pins, cursor: batches[n + 1]?.[0]!.id });
    });
    site.page(
      "/",
      html`<div id="feed" style="min-height: 900px"></div>
        <div id="end"></div>
        <dialog>
          <form method="dialog"><button aria-label="Close">×</button></form>
          <img style="max-height: 80vh" alt="" />
        </dialog>
        <script type="module">
          const feed = document.querySelector("#feed");
          const dialog = document.querySelector("dialog");
          const masonry = new Masonry(feed, { itemSelector: ".pin", columnWidth: 320, gutter: 16 });
          let next = "/api/feed";
          async function open(id) {
            dialog.querySelector("img").src = (await (await fetch("/api/pins/" + id)).json()).image;
            dialog.showModal();
          }
          async function load() {
            watcher.disconnect();
            const { pins, cursor } = await (await fetch(next)).json();
            for (const pin of pins) {
              const card = document.querySelector("template").content.firstElementChild.cloneNode(true);
              const [picture, face] = card.querySelectorAll("img");
              Object.assign(picture, { src: pin.image, alt: pin.title, onclick: () => open(pin.id) });
              face.src = pin.user.picture;
              card.querySelector("span").textContent = pin.user.name;
              feed.append(card);
              masonry.appended(card);
            }
            next = "/api/feed?cursor=" + cursor;
            imagesLoaded(feed, () => {
              masonry.layout();
              if (cursor) watcher.observe(document.querySelector("#end"));
            });
          }
          const watcher = new IntersectionObserver(([entry]) => entry.isIntersecting && load());
          load();
        </script>
        <template
          ><div class="pin" style="width: 320px; margin-bottom: 16px">
            <img class="wide" style="cursor: zoom-in" /><img width="32" height="32" style="border-radius: 50%" alt="" />
            <span></span></div
        ></template>`,
      {
        title: "Ideas",
        head: site.library("masonry-layout/dist/masonry.pkgd.min.js", "imagesloaded/imagesloaded.pkgd.min.js"),
      },
    );
  },
  async tour(visitor) {
    await visitor.scroll();
    await visitor.openEach(".pin .wide", "dialog img", "escape");
  },
});
