// Bootstrap tabs. The first pane is in the page; the others are fetched when their tab is shown.
import { defineSite, html, inGroupsOf, type Photo } from "../../kit/index.ts";

const seasons = ["Spring", "Summer", "Autumn"];
const grid = (photos: Photo[]) =>
  html`<div class="grid">${photos.map((photo) => html`<img src="${photo.full()}" alt="${photo.title}" />`)}</div>`;

export default defineSite({
  build(site) {
    const panes = inGroupsOf(6, site.photos(18)).map((photos, n) => {
      if (n > 0) site.text(`/panes/${seasons[n]}`, ".html", grid(photos));
      return html`<div class="tab-pane ${n === 0 && "active"}" id="${seasons[n]}" role="tabpanel">
        ${n === 0 && grid(photos)}
      </div>`;
    });
    const tabs = seasons.map(
      (season, n) =>
        html`<li class="nav-item" role="presentation">
          <button
            class="nav-link ${n === 0 && "active"}"
            data-bs-toggle="tab"
            data-bs-target="#${season}"
            type="button"
            role="tab"
            aria-controls="${season}"
            aria-selected="${String(n === 0)}"
          >
            ${season}
          </button>
        </li>`,
    );
    site.page(
      "/",
      html`<ul class="nav nav-tabs" role="tablist">
          ${tabs}
        </ul>
        <div class="tab-content">${panes}</div>
        ${site.library("bootstrap/dist/js/bootstrap.bundle.min.js")}
        <script>
          document.addEventListener("shown.bs.tab", async (event) => {
            const pane = document.querySelector(event.target.dataset.bsTarget);
            if (!pane.children.length) pane.innerHTML = await (await fetch("/panes/" + pane.id)).text();
          });
        </script>`,
      { head: site.library("bootstrap/dist/css/bootstrap.min.css") },
    );
  },
  async tour(visitor) {
    for (const season of seasons) await visitor.click(`button:text("${season}")`);
  },
});
