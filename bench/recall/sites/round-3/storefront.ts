// A shop in the markup of Shopify's Dawn theme: `?width=` renditions, a second picture on hover, and a modal for zooming.
import { defineSite, html, inGroupsOf, type Photo } from "../../kit/index.ts";
import { artworkFile, icon } from "../../kit/pictures/artwork.ts";

export default defineSite({
  build(site) {
    const image = (photo: Photo, widths: number[], sizes: string, attributes = "") => {
      // The CDN never enlarges, and gives the upload itself when no width is asked for.
      const upload = photo.full(`/cdn/shop/files/${photo.slug}.jpg?v=1712`);
      const at = (width: number) =>
        width < photo.width ? photo.scaled(width, `${upload}&width=${width}`) : photo.full(`${upload}&width=${width}`);
      const address = (width: number) => site.origin.replace("http:", "") + at(width);
      return html`<img
        src="${address(widths[1]!)}"
        srcset="${widths.map((width) => `${address(width)} ${width}w`).join(", ")}"
        sizes="${sizes}"
        loading="lazy"
        alt="${photo.title}"
        ${attributes}
      />`;
    };
    const head = html`<style>
      .card {
        position: relative;
      }
      .card .second {
        position: absolute;
        top: 0;
        opacity: 0;
      }
      .card:hover .second {
        opacity: 1;
      }
      .card a::after {
        content: "";
        position: absolute;
        inset: 0;
      }
      product-modal {
        display: none;
        position: fixed;
        inset: 0;
        overflow: auto;
        background: white;
      }
      product-modal[open] {
        display: block;
      }
    </style>`;
    const payments = ["V", "M", "P"].map(
      (letter, n) =>
        html`<img
          src="${site.decoration(`/cdn/shop/t/3/assets/pay-${n}.png`, artworkFile(icon(n * 60 + 200, 76, letter)))}"
          width="38"
          alt=""
        />`,
    );
    const cards = ["jug", "bowl", "vase", "plate", "mug", "dish"].map((name) => {
      const photos = site.photos(3);
      const url = site.page(
        `/products/${name}`,
        html`<ul class="grid">
            ${photos.map((photo) => html`<li><modal-opener>${image(photo, [246, 493, 713], "330px")}</modal-opener></li>`)}
          </ul>
          <form method="post" action="/cart/add"><button name="add">Add to cart</button></form>
          <product-modal role="dialog">
            <button aria-label="Close" onclick="this.parentElement.removeAttribute('open')">×</button>
            ${photos.map((photo) => image(photo, [550, 1100, 2048, 4096], "100vw", `class="wide" width="${photo.width}" height="${photo.height}"`))}
          </product-modal>
          <div class="list-payment">${payments}</div>
          <script>
            for (const opener of document.querySelectorAll("modal-opener")) {
              opener.addEventListener("click", () => document.querySelector("product-modal").setAttribute("open", ""));
            }
          </script>`,
        { title: `Stoneware ${name}`, head },
      );
      return html`<li class="card">
        <div>
          ${image(photos[0]!, [165, 360, 533, 720], "330px")}${image(photos[1]!, [165, 360, 533, 720], "330px", 'class="second"')}
        </div>
        <h3><a href="${url}">Stoneware ${name}</a></h3>
      </li>`;
    });
    inGroupsOf(3, cards).forEach((group, n) => {
      site.page(
        n ? "/collections/all?page=2" : "/collections/all",
        html`<ul class="grid">
            ${group}
          </ul>
          <nav aria-label="Pagination">
            <a href="/collections/all?page=${n ? 1 : 2}">${n ? "Previous" : "Next"} page</a>
          </nav>
          <div class="list-payment">${payments}</div>`,
        { title: "Products", head },
      );
    });
    site.page("/", '<a href="/collections/all">Shop all</a>');
  },
  async tour(visitor) {
    for (const page of [1, 2]) {
      await visitor.click(page === 1 ? "text=Shop all" : "text=Next page");
      for (const link of await visitor.page.locator(".card a").all()) {
        await link.click();
        await visitor.click("modal-opener img");
        await visitor.scroll("product-modal");
        await visitor.page.goBack();
      }
    }
  },
});
