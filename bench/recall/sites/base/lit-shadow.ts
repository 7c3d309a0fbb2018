// Lit: cards in nested shadow roots, and a "More" button that is in a shadow root too.
import { defineSite, inGroupsOf } from "../../kit/index.ts";

export default defineSite({
  async build(site) {
    inGroupsOf(6, site.photos(18)).forEach((photos, n) => {
      const items = photos.map((photo) => ({
        title: photo.title,
        small: photo.scaled(480),
        large: photo.full(),
        width: photo.width,
      }));
      site.json(`/api/wall/${n}`, { items, more: n < 2 });
    });
    const head = await site.bundle(`
      import { css, html, LitElement } from "lit";
      customElements.define("photo-card", class extends LitElement {
        static properties = { photo: { attribute: false } };
        static styles = css\`img { width: 100%; aspect-ratio: 3 / 2; object-fit: cover }\`;
        render() {
          const { title, small, large, width } = this.photo;
          return html\`<img sizes="490px" srcset="\${small} 480w, \${large} \${width}w" src=\${small} alt=\${title}>\`;
        }
      });
      customElements.define("photo-wall", class extends LitElement {
        static properties = { photos: { state: true }, more: { state: true } };
        static styles = css\`div { display: grid; grid-template-columns: 1fr 1fr; gap: 12px }\`;
        #page = 0;
        firstUpdated() { this.load(); }
        async load() {
          const { items, more } = await (await fetch("/api/wall/" + this.#page++)).json();
          this.photos = [...(this.photos ?? []), ...items];
          this.more = more;
        }
        render() {
          return html\`<div>\${this.photos?.map((photo) => html\`<photo-card .photo=\${photo}></photo-card>\`)}</div>
            <button ?hidden=\${!this.more} @click=\${this.load}>More</button>\`;
        }
      });`);
    site.page("/", "<photo-wall></photo-wall>", { head });
  },
  tour: (visitor) => visitor.keepClicking("photo-wall button"),
});
