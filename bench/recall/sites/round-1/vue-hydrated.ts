// A property listing rendered by Vue on the server and hydrated. One picture shows at a time; the rest are in its state.
import { createSSRApp } from "vue";
import { renderToString } from "vue/server-renderer";
import { defineSite, html } from "../../kit/index.ts";

const template = `<section>
  <img class="hero" :src="media[index].url" :alt="media[index].caption" style="width: 100%; height: 500px; object-fit: cover">
  <button type="button" aria-label="Previous photo" :disabled="index === 0" @click="index--">‹</button>
  <span>{{ index + 1 }} / {{ media.length }}</span>
  <button type="button" aria-label="Next photo" :disabled="index === media.length - 1" @click="index++">›</button>
</section>`;

export default defineSite({
  start: "/property/58213",
  async build(site) {
    const media = site.photos(14).map((photo) => ({
      caption: photo.title,
      url: photo.full(`${site.otherOrigin}/listing/58213/${photo.id}.jpg`),
      thumbnail: photo.cropped(240, 160, `${site.otherOrigin}/listing/58213/${photo.id}_240x160.jpg`),
    }));
    const state = { media, index: 0 };
    const markup = await renderToString(createSSRApp({ template, data: () => state }));
    const entry = await site.bundle(`
      import { createSSRApp } from "vue";
      createSSRApp({ template: ${JSON.stringify(template)}, data: () => window.__INITIAL_STATE__ }).mount("#app");`);
    site.page(
      "/property/58213",
      html`<div id="app">${markup}</div>
        <p>Three bedrooms, a garden and a view.</p>
        ${site.furniture.advert(300, 250)}
        <script>
          window.__INITIAL_STATE__ = ${JSON.stringify(state).replaceAll("/", "\\u002F")};
        </script>`,
      { title: "Cottage for sale", head: html`<meta property="og:image" content="${media[0]!.url}" />${entry}` },
    );
    site.page("/", '<a href="/property/58213">Cottage for sale</a>');
  },
  tour: (visitor) => visitor.keepClicking("[aria-label='Next photo']"),
});
