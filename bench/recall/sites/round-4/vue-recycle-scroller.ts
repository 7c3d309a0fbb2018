// A shared album in vue-virtual-scroller, which reuses its cells. A cell opens a preview, with a link to its original.
import { defineSite } from "../../kit/index.ts";

const count = 24;

export default defineSite({
  start: "/share/k3J9x",
  async build(site) {
    const assets = site.photos(count).map((photo) => {
      photo.scaled(320, `/api/assets/${photo.id}/thumbnail?size=thumbnail`);
      photo.scaled(1080, `/api/assets/${photo.id}/thumbnail?size=preview`);
      photo.full(`/api/assets/${photo.id}/original`);
      return { id: photo.id, originalFileName: `${photo.slug}.jpg` };
    });
    site.json("/api/shared-links/k3J9x", { assets });
    const template = `
      <RecycleScroller style="height: 560px" :items="assets" :item-size="250" :item-secondary-size="320" :grid-items="3" key-field="id" v-slot="{ item }">
        <img :src="url(item, 'thumbnail?size=thumbnail')" :alt="item.originalFileName" width="310" height="240" style="object-fit: cover; cursor: pointer" @click="index = assets.indexOf(item)">
      </RecycleScroller>
      <section v-if="index >= 0" role="dialog" style="position: fixed; inset: 0; background: black; text-align: center">
        <div>
          <button aria-label="Close" @click="index = -1">×</button>
          <a :href="url(assets[index], 'original')" :download="assets[index].originalFileName" style="color: white">Download</a>
          <button v-if="index > 0" aria-label="View previous asset" @click="index--">‹</button>
          <button v-if="index + 1 < assets.length" aria-label="View next asset" @click="index++">›</button>
        </div>
        <img :src="url(assets[index], 'thumbnail?size=preview')" alt="" style="max-height: 90vh">
      </section>`;
    const head = await site.bundle(`
      import { createApp } from "vue";
      import { RecycleScroller } from "vue-virtual-scroller";
      import "vue-virtual-scroller/index.css";
      createApp({
        components: { RecycleScroller },
        template: ${JSON.stringify(template)},
        data: () => ({ assets: [], index: -1 }),
        methods: { url: (asset, path) => "/api/assets/" + asset.id + "/" + path },
        async mounted() { this.assets = (await (await fetch("/api/shared-links/k3J9x")).json()).assets; },
      }).mount("#app");`);
    site.page("/share/k3J9x", '<div id="app"></div>', { title: "Shared album", head });
    site.page("/", "<p>Sign in to see your albums.</p>");
  },
  async tour(visitor) {
    await visitor.click("#app img");
    for (let n = 0; n < count; n++) {
      if (n) await visitor.page.click("[aria-label='View next asset']");
      const download = visitor.page.waitForEvent("download");
      await visitor.click("text=Download");
      await (await download).path();
    }
  },
});
