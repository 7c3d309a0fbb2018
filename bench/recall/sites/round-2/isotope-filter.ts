// An agency's one-page theme: Isotope filters the work, and a zoom icon over each thumbnail opens SimpleLightbox.
import { defineSite, html } from "../../kit/index.ts";
import { artworkFile, logo } from "../../kit/pictures/artwork.ts";

const kinds = ["print", "web", "signs"];

export default defineSite({
  build(site) {
    const head = html`${site.library("simplelightbox/dist/simple-lightbox.min.css", "simplelightbox/dist/simple-lightbox.min.js", "isotope-layout/dist/isotope.pkgd.min.js")}
      <style>
        .item {
          width: 320px;
          height: 240px;
          margin: 6px;
        }
        .overlay {
          position: absolute;
          inset: 0;
          display: grid;
          place-content: center;
          background: #fffc;
          opacity: 0;
        }
        .item:hover .overlay {
          opacity: 1;
        }
      </style>`;
    const items = site.photos(15).map(
      (photo, n) =>
        html`<div class="item ${kinds[n % 3]}">
          <img
            src="${photo.cropped(480, 360, `/assets/img/work/${photo.slug}-sm.jpg`)}"
            width="320"
            height="240"
            alt=""
          />
          <div class="overlay">
            <h4>${photo.title}</h4>
            <a class="zoom" href="${photo.full(`/assets/img/work/${photo.slug}.jpg`)}" title="${photo.title}">⊕</a>
          </div>
        </div>`,
    );
    const clients = [1, 2, 3, 4].map(
      (n) =>
        html`<img
          src="${site.decoration(`/assets/img/clients/client-${n}.png`, artworkFile(logo(n * 70 + 5)))}"
          width="180"
          alt=""
        />`,
    );
    site.page(
      "/",
      html`<div id="filters">${kinds.map((kind) => html`<button data-filter=".${kind}">${kind}</button>`)}</div>
        <div class="work">${items}</div>
        <section id="clients">
          <h2>Our clients</h2>
          ${clients}
        </section>
        <script>
          const isotope = new Isotope(".work", { itemSelector: ".item", layoutMode: "fitRows", filter: ".print" });
          document.querySelector("#filters").addEventListener("click", (event) => {
            if (event.target.matches("button")) isotope.arrange({ filter: event.target.dataset.filter });
          });
          new SimpleLightbox(".work .zoom");
        </script>`,
      { title: "Our work", head },
    );
  },
  async tour(visitor) {
    await visitor.click(".zoom");
    await visitor.see(".sl-image img");
    // The lightbox ignores keys while it animates, so go by its counter.
    const counter = visitor.page.locator(".sl-current");
    for (let presses = 0; presses < 40 && (await counter.textContent()) !== "15"; presses++) {
      await visitor.page.keyboard.press("ArrowRight");
      await visitor.pause(900);
    }
  },
});
