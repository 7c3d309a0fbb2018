// A council's archive in Drupal's markup: image styles with tokens, Colorbox, and a "Load more" pager that POSTs for its rows.
import { text } from "node:stream/consumers";
import { defineSite, html, inGroupsOf, send } from "../../kit/index.ts";

export default defineSite({
  start: "/archive/photographs",
  build(site) {
    const pages = inGroupsOf(6, site.photos(18)).map(
      (photos) =>
        html`${photos.map((photo) => {
          const path = `2024-05/${photo.slug}.jpg`;
          const thumbnail = photo.cropped(325, 240, `/sites/default/files/styles/card/public/${path}?itok=${photo.id}`);
          return html`<div class="views-row">
            <a href="${photo.full(`/sites/default/files/${path}`)}" class="colorbox" title="${photo.title}"
              ><img src="${thumbnail}" loading="lazy" class="image-style-card" alt="${photo.title}"
            /></a>
          </div>`;
        })}`,
    );
    const pager = (n: number) =>
      n + 1 < pages.length
        ? html`<a class="button" href="?page=${n + 1}" rel="next" title="Load more items">Load more</a>`
        : "";
    site.route("/views/ajax", async (request, response) => {
      const n = Number(new URLSearchParams(await text(request)).get("page"));
      const commands = [
        { command: "insert", method: "append", selector: ".view-content", data: pages[n] },
        { command: "insert", method: "html", selector: ".pager", data: pager(n) },
      ];
      send(response, ".json", JSON.stringify(commands));
    });
    const head = site.library(
      "jquery3/dist/jquery.min.js",
      "jquery-colorbox/example1/colorbox.css",
      "jquery-colorbox/jquery.colorbox-min.js",
    );
    pages.forEach((rows, n) => {
      site.page(
        `/archive/photographs${n ? `?page=${n}` : ""}`,
        html`<div class="view-content grid">${rows}</div>
          <nav class="pager">${pager(n)}</nav>
          ${site.furniture.consentDialog()}
          <script>
            const attach = () => $(".colorbox").colorbox({ rel: "archive", maxWidth: "95%", maxHeight: "95%" });
            attach();
            $(".pager").on("click", "a", async (event) => {
              event.preventDefault();
              const page = new URL(event.target.href).searchParams.get("page");
              for (const { method, selector, data } of await $.post("/views/ajax", { view_name: "photographs", page }))
                $(selector)[method](data);
              attach();
            });
          </script>`,
        { title: "Photographs of the borough", head },
      );
    });
    site.page("/", '<a href="/archive/photographs">Photographs of the borough</a>');
  },
  async tour(visitor) {
    await visitor.refuseCookies();
    await visitor.keepClicking(".pager a");
    await visitor.click(".colorbox");
    await visitor.see(".cboxPhoto");
    await visitor.keepClicking("#cboxNext", 17);
  },
});
