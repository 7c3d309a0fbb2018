// Shoelace's web components: a tab for each trail, holding a carousel of lazy images.
import { defineSite, html } from "../../kit/index.ts";

const trails = ["Ridge", "Valley", "Shore"];

export default defineSite({
  async build(site) {
    const head = await site.bundle(`
      import "@shoelace-style/shoelace/dist/themes/light.css";
      ${["tab-group", "tab", "tab-panel", "carousel", "carousel-item", "avatar"].map((name) => `import "@shoelace-style/shoelace/dist/components/${name}/${name}.js";`).join("\n")}`);
    const panels = trails.map(
      (trail) =>
        html`<sl-tab slot="nav" panel="${trail}">${trail}</sl-tab>
          <sl-tab-panel name="${trail}"
            ><sl-carousel navigation pagination>
              ${site.photos(5).map((photo) => html`<sl-carousel-item><img loading="lazy" src="${photo.scaled(640)}" srcset="${photo.scaled(640)} 640w, ${photo.full()} ${photo.width}w" alt="${photo.title}" /></sl-carousel-item>`)}
            </sl-carousel></sl-tab-panel
          >`,
    );
    site.page(
      "/",
      html`<sl-tab-group>${panels}</sl-tab-group>${site.furniture.comments()}${site.furniture.consentDialog()}`,
      { title: "Trails", head },
    );
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    for (const trail of trails) {
      await visitor.click(`sl-tab[panel=${trail}]`);
      await visitor.keepClicking(`sl-tab-panel[name=${trail}] .carousel__navigation-button--next`, 4);
    }
  },
});
