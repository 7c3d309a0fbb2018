// Alpine: a German page whose modal builds each address from a key. Only half of the pictures have thumbnails.
import { defineSite, html } from "../../kit/index.ts";

export default defineSite({
  build(site) {
    const photos = site.photos(12);
    for (const photo of photos) photo.full(`/bilder/${photo.id}.jpg`);
    const keys = photos.map((photo) => `'${photo.id}'`).join(", ");
    const thumbnails = photos
      .slice(0, 6)
      .map((photo, n) => html`<img src="${photo.cropped(320, 240)}" alt="${photo.title}" @click="shown = ${n}" />`);
    site.page(
      "/",
      html`<div lang="de" x-data="{ shown: null, keys: [${keys}] }" @keydown.escape.window="shown = null">
        <div class="grid">${thumbnails}</div>
        <template x-if="shown !== null">
          <div
            role="dialog"
            style="position: fixed; inset: 0; display: flex; place-content: center; align-items: center; gap: 16px; background: #000d"
          >
            <button type="button" :disabled="shown === 0" @click="shown--">Zurück</button>
            <img :src="'/bilder/' + keys[shown] + '.jpg'" alt="" style="max-width: 70vw; max-height: 90vh" />
            <button type="button" :disabled="shown === keys.length - 1" @click="shown++">Weiter</button>
            <button type="button" @click="shown = null">Schließen</button>
          </div>
        </template>
      </div>`,
      { title: "Bildergalerie", head: html`<script defer src="${site.vendor("alpinejs/dist/cdn.min.js")}"></script>` },
    );
  },
  async tour(visitor) {
    await visitor.click(".grid img");
    await visitor.keepClicking("text=Weiter");
  },
});
